//! Resolves a problem's files and limits. The `repository` provides the defaults, and the options
//! override them. `config_files` finds the limits file and the checker, and `checker_config`
//! selects how outputs are checked. Nothing here starts a process.

pub mod checker_config;
mod config_files;
pub mod repository;

use std::path::{Path, PathBuf};
use std::time::Duration;

use harness::Result;
use harness::executor::IoMode;
use harness::limits::{MIB, ResourceLimits};
use harness::test_suite::TestSuite;
use harness::text::{escape_bytes, format_path};

use crate::compile::{Language, ProgramRole, SourceFile, require_regular_file};
use crate::limits_file::LimitsFile;
use crate::options::Options;
use config_files::{ConfigFiles, report_unused_helpers};
use repository::RepositoryProblem;

pub const DEFAULT_LIMITS: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(1), memory_bytes: 256 * MIB };
const MIN_HELPER_LIMITS: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(10), memory_bytes: 2048 * MIB };
/// Debug checks and sanitizers cost time and memory that the online judge does not see.
const DEBUG_LIMIT_MULTIPLIER: u32 = 4;

pub struct Problem<'a> {
    pub options: &'a Options,
    /// `None` if the command line names only files.
    pub repository_problem: Option<RepositoryProblem>,
    /// The programs on the command line.
    pub program_paths: &'a [PathBuf],
    pub test_directory: PathBuf,
    pub limits: ResourceLimits,
    /// One note for each file that resembles a problem file but is not used.
    pub notes: Vec<String>,
    config_files: ConfigFiles,
    limits_path: Option<PathBuf>,
    /// The tolerance in the limits file.
    stored_tolerance: Option<f64>,
}

impl<'a> Problem<'a> {
    /// Resolves the operands in `options`. The first is a problem, or else a program like the rest.
    pub fn from_options(options: &'a Options) -> Result<Problem<'a>> {
        let (first, rest) = options.operands.split_first().expect("there is an operand");
        match RepositoryProblem::find_problem(first) {
            Ok(repository_problem) => Problem::new(Some(repository_problem), rest, options),
            Err(error) if !first.exists() && Language::from_path(first).is_none() => Err(error),
            Err(_) => {
                if first.is_dir() {
                    require_regular_file(first)?;
                }
                Problem::new(None, &options.operands, options)
            }
        }
    }

    pub fn new(
        repository_problem: Option<RepositoryProblem>,
        program_paths: &'a [PathBuf],
        options: &'a Options,
    ) -> Result<Problem<'a>> {
        let get_directory = |parent| repository_problem.as_ref().map(|it| it.get_directory(parent));
        let Some(test_directory) = options.test_directory.clone().or(get_directory("samples"))
        else {
            let path = format_path(&program_paths[0]);
            return Err(format!(
                "no test data for {path}; expected PROBLEM before it, or --samples DIR"
            )
            .into());
        };
        if options.io_mode != IoMode::Standard && program_paths.is_empty() {
            return Err(
                "--files requires a FILE argument; the model solution uses stdin and stdout"
                    .to_string()
                    .into(),
            );
        }
        let config_files =
            ConfigFiles::new(get_directory("problems"), &test_directory, program_paths)?;
        let limits_file = config_files.select_limits_file()?;
        let stored =
            limits_file.path.as_deref().map(LimitsFile::from_path).transpose()?.unwrap_or_default();
        let mut notes = limits_file.notes;
        if let Some(directory) = get_directory("problems") {
            let used_paths = Vec::from_iter(program_paths.iter().chain(&options.generator_path));
            notes.extend(report_unused_helpers(&directory, &used_paths)?);
        }
        Ok(Problem {
            options,
            repository_problem,
            program_paths,
            test_directory,
            limits: resolve_limits(&stored, options),
            notes,
            config_files,
            limits_path: limits_file.path,
            stored_tolerance: stored.tolerance,
        })
    }

    /// Returns the limits for generators, reference solutions, checkers and explainers.
    pub fn get_helper_limits(&self) -> ResourceLimits {
        ResourceLimits {
            cpu_time: self.limits.cpu_time.max(MIN_HELPER_LIMITS.cpu_time),
            memory_bytes: self.limits.memory_bytes.max(MIN_HELPER_LIMITS.memory_bytes),
        }
    }

    /// Discovers all test cases. The limits file and `checker_path` are not listed as ignored.
    pub fn load_test_suite(&self, checker_path: Option<&Path>) -> Result<TestSuite> {
        let mut suite =
            TestSuite::discover_cases(&self.test_directory, &self.list_program_outputs())?;
        let used_paths = [self.limits_path.as_deref(), checker_path];
        suite
            .ignored_files
            .retain(|file| !used_paths.contains(&Some(&self.test_directory.join(file))));
        Ok(suite)
    }

    /// Returns the output file that each of the user's programs writes when it is run by hand.
    pub fn list_program_outputs(&self) -> Vec<PathBuf> {
        let IoMode::Files { output_name, .. } = &self.options.io_mode else { return Vec::new() };
        let programs = self.program_paths.iter().chain(&self.options.reference_path);
        programs.map(|path| path.with_file_name(output_name)).collect()
    }

    pub fn find_model_solution(&self) -> Result<Option<SourceFile>> {
        let Some(problem) = &self.repository_problem else { return Ok(None) };
        let path = problem.find_model_solution_path()?;
        Ok(path.map(|path| SourceFile::new(&path, ProgramRole::ModelSolution, self.options)))
    }

    /// Returns the model solution. Without a repository problem, the error is `usage_error`.
    pub fn require_model_solution(&self, usage_error: &str) -> Result<SourceFile> {
        let problem = self.repository_problem.as_ref().ok_or(usage_error.to_string())?;
        self.find_model_solution()?.ok_or_else(|| {
            let name = escape_bytes(&problem.name);
            format!("problem {name} has no model solution\n  hint: add solutions/{name}.rs").into()
        })
    }
}

/// Combines `stored` limits with `options`. `--debug` multiplies only those without an option.
fn resolve_limits(stored: &LimitsFile, options: &Options) -> ResourceLimits {
    let multiplier = if options.is_debug { DEBUG_LIMIT_MULTIPLIER } else { 1 };
    let cpu_time = stored.cpu_time.unwrap_or(DEFAULT_LIMITS.cpu_time) * multiplier;
    let memory_bytes =
        stored.memory_bytes.unwrap_or(DEFAULT_LIMITS.memory_bytes) * u64::from(multiplier);
    ResourceLimits {
        cpu_time: options.cpu_time.unwrap_or(cpu_time),
        memory_bytes: options.memory_bytes.unwrap_or(memory_bytes),
    }
}

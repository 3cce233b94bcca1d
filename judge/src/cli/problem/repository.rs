//! Finds the repository, and the files of each problem in it. No problem name is hard-coded.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use harness::filesystem::{
    get_file_name, get_file_stem, list_directory_or_empty, read_lossy_or_empty,
};
use harness::text::{escape_bytes, format_path, format_paths};
use harness::{Result, platform, test_suite};

use crate::compile::{Language, ProgramRole, SourceFile};
use crate::options::Options;

/// An alternative solution that contains this text is expected to get TLE or MLE.
const EXPECTED_TIMEOUT_MARKER: &str = "Too slow by nature";

fn is_repository_root(directory: &Path) -> bool {
    let has_directory = |name| directory.join(name).is_dir();
    has_directory("solutions") && (has_directory("samples") || has_directory("problems"))
}

/// Returns the nearest repository root, from the current directory upward.
fn find_repository_root() -> Option<PathBuf> {
    env::current_dir().ok()?.ancestors().find(|it| is_repository_root(it)).map(PathBuf::from)
}

/// Returns whether `path` is `solutions/<p>.*` for a problem `<p>` of any repository.
pub fn is_model_solution(path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    let Some(root) = path.ancestors().nth(2) else { return false };
    let has_problem_in = |parent| root.join(parent).join(get_file_stem(&path)).is_dir();
    path.parent() == Some(&root.join("solutions"))
        && (has_problem_in("samples") || has_problem_in("problems"))
}

pub fn find_cache_directory() -> Option<PathBuf> {
    platform::select_cache_directory(
        find_repository_root().map(|it| it.join("target").join("judge")),
    )
}

/// Fails if test data lies directly in `samples/`, where it belongs to no problem and would never
/// be judged. The check is skipped if `options` name a test directory.
pub fn reject_misplaced_test_data(options: &Options) -> Result<()> {
    let (None, Some(root)) = (&options.test_directory, find_repository_root()) else {
        return Ok(());
    };
    let files = test_suite::list_top_level_data(&root.join("samples"))?;
    if files.is_empty() {
        return Ok(());
    }
    let problems = RepositoryProblem::list_problems()?;
    Err(format!(
        "test data outside any problem's directory: {}\n  hint: move it to one of {}",
        format_paths(files),
        format_paths(problems.iter().map(|problem| problem.get_directory("samples"))),
    )
    .into())
}

fn list_sources(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = list_directory_or_empty(directory)?;
    paths.retain(|path| Language::from_path(path).is_some());
    Ok(paths)
}

/// Returns the source files in `directory` whose stem is `stem`, or else the executable `stem`.
pub fn find_programs_by_stem(stem: &str, directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = list_sources(directory)?;
    paths.retain(|path| get_file_stem(path) == stem);
    let executable = directory.join(format!("{stem}{}", env::consts::EXE_SUFFIX));
    if paths.is_empty() && executable.is_file() {
        paths.push(executable);
    }
    Ok(paths)
}

/// Returns the only element of `paths`, if any. More than one is an error.
pub fn require_unique_path(mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>> {
    if paths.len() > 1 {
        return Err(format!("conflicting files {}; expected only one", format_paths(paths)).into());
    }
    Ok(paths.pop())
}

/// A problem whose files are in the repository.
pub struct RepositoryProblem {
    pub name: String,
    root: PathBuf,
}

impl RepositoryProblem {
    /// Returns a problem for each model solution and for each directory of samples, so that a
    /// problem with only one of the two is reported.
    pub fn list_problems() -> Result<Vec<RepositoryProblem>> {
        let root = find_repository_root().ok_or_else(|| {
            "no solutions/ and samples/ in the current directory or above it\n  \
             hint: change to the repository, or run `judge FILE --samples DIR`"
                .to_string()
        })?;
        let mut names = BTreeSet::new();
        names.extend(list_sources(&root.join("solutions"))?.iter().map(|path| get_file_stem(path)));
        let sample_entries = list_directory_or_empty(&root.join("samples"))?;
        names.extend(sample_entries.iter().filter(|it| it.is_dir()).map(|it| get_file_name(it)));
        if names.is_empty() {
            let hint = "hint: add solutions/NAME.rs and samples/NAME/";
            return Err(format!("the repository has no problems\n  {hint}").into());
        }
        Ok(names.into_iter().map(|name| RepositoryProblem { name, root: root.clone() }).collect())
    }

    pub fn find_problem(name: &Path) -> Result<RepositoryProblem> {
        let context = format!("unknown problem `{}`", format_path(name));
        let problems = Self::list_problems().map_err(|error| error.add_context(&context))?;
        let names = Vec::from_iter(problems.iter().map(|problem| escape_bytes(&problem.name)));
        let problem = problems.into_iter().find(|problem| Path::new(&problem.name) == name);
        problem.ok_or_else(|| format!("{context}; expected one of: {}", names.join(", ")).into())
    }

    /// Returns the problem's directory in `parent`: `problems`, `samples` or `solutions`.
    pub fn get_directory(&self, parent: &str) -> PathBuf {
        self.root.join(parent).join(&self.name)
    }

    pub fn find_model_solution_path(&self) -> Result<Option<PathBuf>> {
        let mut paths = find_programs_by_stem(&self.name, &self.root.join("solutions"))?;
        // The bundled model solutions are in Rust, so any other file is presumably a submission.
        paths.sort_by_key(|path| Language::from_path(path) != Some(Language::Rust));
        if let [model_solution, submission, ..] = &paths[..] {
            return Err(format!(
                "{} conflicts with the model solution {}\n  \
                 hint: move it out of solutions/, and pass its path after `{}`",
                format_path(submission),
                format_path(model_solution),
                escape_bytes(&self.name),
            )
            .into());
        }
        Ok(paths.pop())
    }

    pub fn list_alternative_solutions(&self, options: &Options) -> Result<Vec<SourceFile>> {
        let create_source = |path: &PathBuf| {
            let may_exceed_limits = read_lossy_or_empty(path).contains(EXPECTED_TIMEOUT_MARKER);
            SourceFile::new(path, ProgramRole::AlternativeSolution { may_exceed_limits }, options)
        };
        Ok(list_sources(&self.get_directory("solutions"))?.iter().map(create_source).collect())
    }

    /// Returns the path of the helper program `stem`, which is `generate` or `explain`.
    pub fn find_helper(&self, stem: &str) -> Result<PathBuf> {
        let paths = find_programs_by_stem(stem, &self.get_directory("problems"))?;
        require_unique_path(paths)?.ok_or_else(|| {
            let (name, extensions) = (escape_bytes(&self.name), Language::format_extensions());
            let hint = format!("hint: add problems/{name}/{stem}{extensions}");
            format!("problem {name} has no `{stem}` program\n  {hint}").into()
        })
    }
}

//! The judge's library: from a test directory and a command to verdicts. It prints nothing, and
//! knows nothing of compilers, options or the repository. It serves the binary in `cli/`, and is
//! not a stable API.
//!
//! This example judges Unix's `sort` on one directory:
//!
//! ```standalone_crate,ignore-windows
//! use std::time::Duration;
//!
//! use harness::executor::{Job, WorkerPool, serve_if_worker};
//! use harness::limits::{MIB, ResourceLimits};
//! use harness::test_suite::TestSuite;
//! use harness::verdict::{StandardChecker, Verdict, judge_case};
//!
//! // Worker processes are copies of this executable. In a worker, this call never returns.
//! serve_if_worker();
//!
//! let suite = TestSuite::discover_cases("judge/tests/fixtures/sorting".as_ref(), &[])?;
//! let pool = WorkerPool::new(1);
//! let limits = ResourceLimits { cpu_time: Duration::from_secs(1), memory_bytes: 256 * MIB };
//! let job = Job { command: vec!["sort".into()], limits, ..Job::default() };
//! let checker = StandardChecker { tolerance: None };
//! let mut verdicts = Vec::new();
//! for case in &suite.cases {
//!     verdicts.push(judge_case(&pool, &job, case.read_data()?, &checker)?.get_verdict());
//! }
//! // `sort` orders letters correctly, but puts 10 before 9.
//! assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongAnswer]);
//! # Ok::<(), harness::Error>(())
//! ```
//!
//! A module imports only from the rows below its own:
//!
//! | Module | Responsibility |
//! |---|---|
//! | `verdict` | Judges a program on one test case. Start reading here |
//! | `executor`, `test_suite` | Execute a command under limits; discover the test cases |
//! | `platform`, `executable` | The operating systems, with all `unsafe` code; their headers |
//! | `filesystem`, `error` | File helpers; the error type |
//! | `compare`, `limits`, `text` | Output comparison; resource limits; text helpers |

pub mod compare;
pub mod error;
pub mod executable;
pub mod executor;
pub mod filesystem;
pub mod limits;
pub mod platform;
pub mod test_suite;
pub mod text;
pub mod verdict;

#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/random.rs"]
mod random;

pub use error::{Error, Result};

//! Running a library call from Python: without the GIL, with progress, and until Ctrl-C.
//!
//! The work goes to a pool of its own while the calling thread, which alone may handle signals, waits and reports.
//! Rayon's global pool is never used, because a process forked from one that has it would hang.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use hyperplex::options::{Named, check_threads, from_named};
use hyperplex::{Error, Message, Progress, Result, Run, Seed};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::exception;
use crate::origin::Origin;

const POLL: Duration = Duration::from_millis(50);

/// A call's options, seed, threads and input files, and the Python object that hears its progress and notes.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Job {
    options: Named,
    seed: Seed,
    threads: Option<NonZeroUsize>,
    inputs: Vec<PathBuf>,
    listener: Py<PyAny>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        options: &str,
        seed: Option<u64>,
        threads: Option<NonZeroUsize>,
        inputs: Vec<PathBuf>,
        listener: Py<PyAny>,
    ) -> PyResult<Self> {
        threads.map_or(Ok(()), check_threads).map_err(exception)?;
        let options =
            serde_json::from_str(options).map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        Ok(Self { options, seed: seed.map(Seed).unwrap_or_default(), threads, inputs, listener })
    }
}

impl Job {
    pub fn run<T: Send>(&self, work: impl FnOnce(&Context) -> Result<T> + Send) -> PyResult<T> {
        let (mut work, mut result) = (Some(work), None);
        let mut once = |context: &Context| result = work.take().map(|work| work(context));
        Python::attach(|py| self.supervise(py, &mut once))?;
        result.expect("the work has run").map_err(exception)
    }

    fn supervise(&self, py: Python<'_>, work: &mut (dyn FnMut(&Context) + Send)) -> PyResult<()> {
        let (options, inputs) = (self.options.clone(), self.inputs.clone().into());
        let context = &Context { options, seed: self.seed, inputs, ..Default::default() };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .stack_size(8 << 20)
            .build()
            .map_err(|cause| PyRuntimeError::new_err(format!("cannot start the threads: {cause}")))?;
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = channel();
                scope.spawn(move |_| {
                    _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(context))).is_ok());
                });
                loop {
                    match receiver.recv_timeout(POLL) {
                        Ok(true) => return Ok(()),
                        Ok(false) | Err(RecvTimeoutError::Disconnected) => {
                            return Err(PyRuntimeError::new_err(
                                "hyperplex met a fault of its own; please report it",
                            ));
                        }
                        Err(RecvTimeoutError::Timeout) => Python::attach(|py| self.report(py, context))
                            .inspect_err(|_| context.is_cancelled.store(true, Relaxed))?,
                    }
                }
            })
        })?;
        self.pass_notes(py, context)
    }

    fn report(&self, py: Python<'_>, context: &Context) -> PyResult<()> {
        py.check_signals()?;
        self.pass_notes(py, context)?;
        let (stage, steps) = locked(&context.stage).clone();
        if !stage.is_empty() {
            let done = context.done.load(Relaxed).min(steps);
            self.listener.call_method1(py, "progress", (stage, done, steps))?;
        }
        Ok(())
    }

    fn pass_notes(&self, py: Python<'_>, context: &Context) -> PyResult<()> {
        let notes = std::mem::take(&mut *locked(&context.notes));
        notes.iter().try_for_each(|note| self.listener.call_method1(py, "note", (note,)).map(drop))
    }
}

/// A running call's surroundings.
#[derive(Default)]
pub struct Context {
    seed: Seed,
    options: Named,
    inputs: Mutex<Vec<PathBuf>>,
    stage: Mutex<(String, u64)>,
    done: AtomicU64,
    notes: Mutex<Vec<String>>,
    is_cancelled: AtomicBool,
}

impl Context {
    /// The keyword arguments as an options struct.
    pub fn options<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T> {
        from_named(&self.options)
    }

    /// What the library needs to run a command.
    pub fn run(&self) -> Run<'_> {
        Run { seed: self.seed, progress: self }
    }

    /// Records files that this call has read, whatever the working folder is later.
    pub fn protect(&self, files: impl IntoIterator<Item = PathBuf>) {
        locked(&self.inputs).extend(files.into_iter().flat_map(std::path::absolute));
    }

    /// The origin of what a command makes in this call.
    pub fn origin(&self, command: &str) -> Origin {
        Origin { command: command.into(), inputs: locked(&self.inputs).clone() }
    }
}

impl Progress for Context {
    fn begin(&self, stage: &str, steps: u64) {
        *locked(&self.stage) = (stage.into(), steps);
        self.done.store(0, Relaxed);
    }

    fn advance(&self, steps: u64) -> Result<()> {
        if steps > 0 {
            self.done.fetch_add(steps, Relaxed);
        }
        if self.is_cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn note(&self, note: Message) {
        locked(&self.notes).extend(Some(note.to_string()).filter(|note| !note.is_empty()));
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no panic while locked")
}

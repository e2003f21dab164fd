//! What the command tests share: running the binary in a scratch folder, and finding the real data.

#![allow(dead_code, reason = "each test file uses a part of this module")]

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;

/// A temporary folder in which the binary runs, so that arguments can be plain file names.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// The binary with these arguments, not yet run.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hyperplex"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// The standard output of a run that must succeed.
    pub fn run(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.command(arguments).assert().success().get_output().stdout.clone()).unwrap()
    }

    /// The standard output, as JSON, of a run with `--json` added.
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The standard error of a run that must fail without a panic.
    pub fn fail(&self, arguments: &[&str]) -> String {
        let run = self.command(arguments).assert().code(1);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }
}

/// The path of a file of the real data, which is in `HYPERPLEX_DATA` or in `shared` beside the repository.
/// Without the data a test says that it skips, unless `CI` is set.
pub fn shared(name: &str) -> Option<String> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = env::var_os("HYPERPLEX_DATA").map_or_else(beside, PathBuf::from).join(name);
    if let Ok(path) = path.canonicalize() {
        return Some(path.to_str().unwrap().into());
    }
    assert!(env::var_os("CI").is_none(), "{} is missing; set HYPERPLEX_DATA", path.display());
    #[expect(clippy::explicit_write, reason = "the test harness would hide what `eprintln!` prints")]
    writeln!(std::io::stderr(), "skipped: {} is missing; set HYPERPLEX_DATA", path.display()).unwrap();
    None
}

/// The rows of a TSV text, by column name.
pub fn tsv_rows(text: &str) -> Vec<HashMap<String, String>> {
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header: Vec<String> = lines.next().expect("a header").collect();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}

/// The rows of `duplexes/table.tsv`, with `file` made a full path; none if the test skips.
pub fn duplexes() -> Vec<HashMap<String, String>> {
    let Some(table) = shared("duplexes/table.tsv") else { return Vec::new() };
    let mut rows = tsv_rows(&fs::read_to_string(table).unwrap());
    for row in &mut rows {
        let file = shared(&format!("data/multiplex/{}", row["file"])).expect("the table's networks");
        row.insert("file".into(), file);
    }
    rows
}

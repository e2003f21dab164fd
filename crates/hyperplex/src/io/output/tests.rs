use super::*;

fn put(path: &Path, text: &str, overwrite: &Overwrite) -> Result<()> {
    OutputFile::new(path, overwrite)?.write(|out| out.write_all(text.as_bytes()))
}

fn job(job: &str, force: bool) -> Overwrite {
    Overwrite { job: job.into(), force, inputs: Vec::new() }
}

fn staged(path: &Path, overwrite: &Overwrite, names: &[&str], text: &str) -> Result<OutputFolder> {
    let mut folder = OutputFolder::new(path, overwrite)?;
    names.iter().try_for_each(|name| folder.write(name, |out| out.write_all(text.as_bytes())))?;
    Ok(folder)
}

fn fill(path: &Path, name: &str, names: &[&str], text: &str) -> Result<()> {
    staged(path, &job(name, false), names, text)?.commit()
}

fn listing(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name != ledger::FILE_NAME).collect();
    names.sort();
    names
}

#[test]
fn a_file_replaces_only_its_own_unchanged_output_unless_forced() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("new/table.tsv");
    put(&path, "first", &Overwrite::default()).unwrap();
    put(&path, "second", &Overwrite::default()).unwrap();
    let as_input =
        Overwrite { inputs: vec![home.path().join("new/../new/table.tsv")], ..Overwrite::default() };
    assert!(put(&path, "third", &job("another", false)).unwrap_err().to_string().contains("another run"));
    assert!(put(&path, "third", &as_input).unwrap_err().to_string().contains("is an input"));
    fs::write(&path, "edited").unwrap();
    assert!(put(&path, "third", &Overwrite::default()).unwrap_err().to_string().contains("`force`"));
    put(&path, "forced", &Overwrite { force: true, ..as_input }).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "forced");
}

#[test]
fn a_full_disk_leaves_earlier_results_and_no_litter() {
    let home = tempfile::tempdir().unwrap();
    let full = |out: &mut dyn Write| out.write_all(&[0; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
    fill(home.path(), "job", &["a", "b"], "old").unwrap();
    assert!(OutputFile::new(home.path().join("a"), &job("job", false)).unwrap().write(full).is_err());
    let mut folder = OutputFolder::new(home.path(), &job("job", false)).unwrap();
    folder.write("a", |out| out.write_all(b"new")).unwrap();
    assert!(folder.write("b", full).is_err());
    drop(folder);
    assert_eq!(listing(home.path()), ["a", "b"]);
    assert_eq!(fs::read_to_string(home.path().join("a")).unwrap(), "old");
}

#[test]
fn a_rerun_removes_results_that_it_does_not_make_again_only_if_forced() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    fill(&out, "analyze", &["summary", "pair/curve", "edited"], "old").unwrap();
    fill(&out, "generate", &["network"], "old").unwrap();
    fs::write(out.join("edited"), "mine").unwrap();
    fs::write(out.join("notes"), "mine").unwrap();
    assert!(fill(&out, "analyze", &["summary", "pair/curve", "notes"], "new").is_err());
    assert!(fill(&out, "analyze", &["summary"], "new").unwrap_err().to_string().contains("pair/curve"));
    assert_eq!(fs::read_to_string(out.join("summary")).unwrap(), "old");
    fill(&out, "analyze", &["summary", "pair/curve"], "new").unwrap();
    staged(&out, &job("analyze", true), &["summary"], "newer").unwrap().commit().unwrap();
    assert_eq!(listing(&out), ["edited", "network", "notes", "summary"]);
    assert_eq!(listing(home.path()), ["out"]);
    assert!(fill(&out, "analyze", &["../outside"], "new").is_err());
}

#[test]
fn a_read_only_result_stays() {
    let home = tempfile::tempdir().unwrap();
    fill(home.path(), "embed", &["map"], "old").unwrap();
    let mut permissions = home.path().join("map").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path().join("map"), permissions).unwrap();
    assert!(fill(home.path(), "embed", &["map"], "new").unwrap_err().to_string().contains("read-only"));
}

#[test]
fn a_failure_while_renaming_moves_everything_back() {
    let home = tempfile::tempdir().unwrap();
    fill(home.path(), "job", &["a", "c"], "old").unwrap();
    fs::write(home.path().join("b"), "a file where a folder is needed").unwrap();
    assert!(fill(home.path(), "job", &["a", "added", "b/curve", "c"], "new").is_err());
    assert_eq!(listing(home.path()), ["a", "b", "c"]);
    assert_eq!(["a", "c"].map(|name| fs::read_to_string(home.path().join(name)).unwrap()), ["old"; 2]);
}

#[test]
fn a_run_leaves_the_staging_of_others_alone_and_fails_if_its_own_is_taken() {
    let home = tempfile::tempdir().unwrap();
    let mut waiting = staged(&home.path().join("out"), &job("job", false), &["a"], "text").unwrap();
    put(&home.path().join("file"), "text", &Overwrite::default()).unwrap();
    let hidden = home.path().join(&listing(home.path())[0]);
    assert!(hidden.join("new/a").exists());
    fs::remove_dir_all(hidden).unwrap();
    waiting.write("b", |out| out.write_all(b"text")).unwrap();
    assert!(waiting.commit().is_err());
    assert_eq!(listing(home.path()), ["file"]);
}

#[test]
fn the_maps_of_one_job_are_not_replaced_by_another() {
    let home = tempfile::tempdir().unwrap();
    for text in ["first", "truth"] {
        fill(home.path(), "generate", &["layer1.inf_coord"], text).unwrap();
    }
    assert!(fill(home.path(), "embed", &["layer1.inf_coord"], "found").is_err());
    let path = home.path().join("layer1.inf_coord");
    assert!(put(&path, "found", &Overwrite::default()).unwrap_err().to_string().contains("another run"));
    assert_eq!(fs::read_to_string(path).unwrap(), "truth");
}

use super::*;

fn put(path: &Path, text: &str, overwrite: &Overwrite) -> Result<()> {
    OutputFile::new(path, overwrite)?.write(|out| out.write_all(text.as_bytes()))
}

fn fill(path: &Path, job: &str, names: &[&str], text: &str) -> Result<()> {
    let mut folder = OutputFolder::new(path, job, &Overwrite::default())?;
    names.iter().try_for_each(|name| folder.write(name, |out| out.write_all(text.as_bytes())))?;
    folder.commit()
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
    let as_input = Overwrite { force: false, inputs: vec![home.path().join("new/../new/table.tsv")] };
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
    assert!(OutputFile::new(home.path().join("a"), &Overwrite::default()).unwrap().write(full).is_err());
    let mut folder = OutputFolder::new(home.path(), "job", &Overwrite::default()).unwrap();
    folder.write("a", |out| out.write_all(b"new")).unwrap();
    assert!(folder.write("b", full).is_err());
    drop(folder);
    assert_eq!(listing(home.path()), ["a", "b"]);
    assert_eq!(fs::read_to_string(home.path().join("a")).unwrap(), "old");
}

#[test]
fn a_rerun_drops_its_stale_results_and_keeps_everything_else() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    fill(&out, "analyze", &["summary", "pair/curve", "edited"], "old").unwrap();
    fill(&out, "generate", &["network"], "old").unwrap();
    fs::write(out.join("edited"), "mine").unwrap();
    fs::write(out.join("notes"), "mine").unwrap();
    assert!(fill(&out, "analyze", &["summary", "notes"], "new").is_err());
    assert_eq!(fs::read_to_string(out.join("summary")).unwrap(), "old");
    fill(&out, "analyze", &["summary"], "new").unwrap();
    assert_eq!(listing(&out), ["edited", "network", "notes", "summary"]);
    assert_eq!(listing(home.path()), ["out"]);
    assert!(fill(&out, "analyze", &["../outside"], "new").is_err());
}

#[test]
fn the_leftovers_of_a_killed_run_are_removed_but_a_live_run_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let killed = home.path().join(".hyperplex-partial-killed");
    fs::create_dir(&killed).unwrap();
    fs::write(killed.join("lock"), "").unwrap();
    let live = Staging::near(home.path()).unwrap();
    put(&home.path().join("file"), "text", &Overwrite::default()).unwrap();
    assert!(!killed.exists() && live.path().exists());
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

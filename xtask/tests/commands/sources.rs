//! What an import accepts: checkouts, several directories, and directories that miss their hash.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::fixture::*;
use crate::publish::{list_types, publish};

fn import_paths(workspace: &Workspace, paths: &[&Path]) -> Result<String, String> {
    let mut args = vec!["schema", "import"];
    args.extend(paths.iter().map(|it| it.to_str().unwrap()));
    workspace.run(&args)
}

fn run_git(checkout: &Path, args: &str) {
    let status = Command::new("git")
        .args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ])
        .args(args.split(' '))
        .envs([("GIT_CONFIG_GLOBAL", checkout.join("none"))])
        .current_dir(checkout)
        .status();
    assert!(status.unwrap().success(), "git {args}");
}

#[test]
fn one_command_turns_a_tagged_checkout_into_generated_code() {
    let (checkout, contract) = (TempDir::new().unwrap(), Contract::new());
    let checkout = checkout.path();
    let artifacts = checkout.join("src/DotCraft.Protocol/Artifacts/AppServer");
    publish(&artifacts, &contract.manifest, &contract.types).unwrap();
    for args in [
        "init -q",
        "commit -q --allow-empty -m release",
        "tag v1.2.3",
    ] {
        run_git(checkout, args);
    }
    let workspace = Workspace::new();

    let output = import_paths(&workspace, &[checkout]).unwrap();
    assert_mentions(&output, &["Imported release 1.2.3"]);
    workspace.run(&["codegen", "--check"]).unwrap();

    run_git(checkout, "commit -q --allow-empty -m later");
    let error = import_paths(&workspace, &[checkout]).unwrap_err();
    assert_mentions(&error, &["check out a tag, or pass --release"]);
}

#[test]
fn several_directories_are_imported_under_their_names_or_not_at_all() {
    let archive = TempDir::new().unwrap();
    let contracts = [
        Contract::new(),
        Contract::new().without("note/read"),
        Contract::new(),
    ];
    let paths = ["1.0.0", "2.0.0", "3.0.0"].map(|it| archive.path().join(it));
    for (path, contract) in paths.iter().zip(&contracts) {
        publish(path, &contract.manifest, &contract.types).unwrap();
    }
    let workspace = Workspace::new();
    let before = workspace.snapshot();

    import_paths(&workspace, &[&paths[0], archive.path()]).unwrap_err();
    assert_eq!(workspace.snapshot(), before);

    import_paths(&workspace, &paths.each_ref().map(|it| it.as_path())).unwrap();
    assert_eq!(workspace.snapshot(), Workspace::with(&contracts).snapshot());
    let methods = workspace.json("schema/contract/methods.json");
    assert_eq!(methods["note/read"][0]["releases"], "1.0.0..2.0.0, 3.0.0..");
}

#[test]
fn an_unchanged_contract_adds_one_line_to_the_schema_directory() {
    let workspace = Workspace::with(&[Contract::new()]);
    let before = workspace.snapshot();
    workspace.import(&Contract::new(), "2.0.0").unwrap();

    let mut changed = workspace.snapshot();
    changed.retain(|path, text| path.starts_with("schema") && before[path] != *text);
    let [(path, text)] = Vec::from_iter(changed).try_into().unwrap();
    assert!(path.ends_with("releases.json"));
    assert_eq!(text.lines().count(), before[&path].lines().count() + 1);
}

#[test]
fn a_directory_that_lacks_per_type_files_is_imported_despite_its_hash() {
    let mut contract = Contract::new();
    contract.manifest["types"] = list_types(&contract.types);
    contract.manifest["types"][0]["schema"] = json!("schemas/core/Note.schema.json");
    let directory = contract.publish();
    write(&directory.path().join("contract.sha256"), &"0".repeat(64));

    let output = Workspace::new().import_dir(&directory, "1.0.0").unwrap();

    assert_mentions(
        &output,
        &["contract.sha256 was not verified", "Note.schema.json"],
    );
}

//! Prepares the manual's code and the stored contract for the tests.

use std::{env, error::Error, fs, io, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../docs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for entry in fs::read_dir("../docs")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|it| it == "md") {
            let page = fs::read_to_string(entry.path())?;
            fs::write(out.join(entry.file_name()), with_calls(&page))?;
        }
    }

    fs::write(out.join("contract.json"), bundle_contract()?)?;

    // The tutorial's blocks make one file, as they do for its reader.
    let page = fs::read_to_string("../docs/tutorial.md")?;
    let blocks = page.split("```").filter_map(|it| it.strip_prefix("rust"));
    Ok(fs::write(
        out.join("tutorial.rs"),
        blocks.collect::<String>(),
    )?)
}

/// Joins the files of the stored contract into one JSON object.
fn bundle_contract() -> io::Result<String> {
    println!("cargo::rerun-if-changed=../schema/contract");
    let methods = fs::read_to_string("../schema/contract/methods.json")?;
    let items = fs::read_to_string("../schema/contract/items.json")?;
    let types =
        fs::read_dir("../schema/contract/types")?.map(|entry| fs::read_to_string(entry?.path()));
    let types = types.collect::<io::Result<Vec<_>>>()?.join(",");
    Ok(format!(
        r#"{{"methods":{methods},"items":{items},"types":[{types}]}}"#
    ))
}

/// Moves the call that runs an example from the comment after it, which readers do not see, into
/// its block.
fn with_calls(page: &str) -> String {
    page.replace("```\n<!-- dotcraft_tests::", "dotcraft_tests::")
        .replace("; -->\n", ";\n```\n")
}

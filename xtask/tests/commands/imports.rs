//! `cargo xtask imports`.

use crate::fixture::{Workspace, assert_mentions};

/// A workspace whose client has these files, and whose testkit is empty.
fn create_workspace(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("crates/dotcraft-testkit/src/lib.rs", "");
    for (path, text) in files {
        workspace.write(&format!("crates/dotcraft-client/src/{path}"), text);
    }
    workspace
}

/// Checks a crate in which `a.rs` imports from `b/inner.rs`, which also contains `code`.
fn check_with_code(code: &str) -> Result<String, String> {
    let workspace = create_workspace(&[
        (
            "lib.rs",
            "mod a; mod b; pub use self::{a::{A, A as Alias, run}, b::*};",
        ),
        (
            "a.rs",
            "use crate::B; pub struct A(B); pub fn run() {} define!(Generated);",
        ),
        ("b/mod.rs", "mod inner; pub use inner::B;"),
        ("b/inner.rs", &format!("pub struct B; {code}")),
    ]);
    workspace.run(&["imports"])
}

#[test]
fn a_cycle_is_reported_with_its_edges_between_the_defining_files() {
    assert_eq!(
        check_with_code("use crate::{A, run};").unwrap_err(),
        "error: import cycle among 2 files of crates/dotcraft-client/src:\n  \
         a.rs -> b/inner.rs: B\n  \
         b/inner.rs -> a.rs: A, run\n"
    );
}

#[test]
fn every_form_of_reference_is_an_edge() {
    for code in [
        "use crate::Alias;",
        "use crate::a::Generated;",
        "use crate::*; fn f(_: A) {}",
        "use crate::a::{self}; fn f() { a::run() }",
        "pub use crate::A; fn f(_: A) {}",
        "fn f(_: crate::A) {}",
        "fn f() { super::super::a::run() }",
        "fn f() { use crate::{B, A}; }",
        "fn f() { let _ = 0..crate::A::MAX; }",
        "fn f() { println!(\"{}\", crate::A::new()) }",
        "macro_rules! m { () => { $crate::run() } }",
        "mod nested { use super::super::super::A; }",
    ] {
        let report = check_with_code(code).expect_err(code);
        assert_mentions(&report, &["b/inner.rs -> a.rs"]);
    }
}

#[test]
fn re_exports_docs_tests_and_other_crates_are_not_edges() {
    for code in [
        "",
        "pub use crate::A;",
        "/// See [`crate::A`].\nfn f() {}",
        "#[cfg(test)] mod tests { use crate::A; }",
        "use other::A; fn f(_: A) { other::run() }",
        "use crate::*; fn f(b: B) { b.run() }",
    ] {
        assert_eq!(check_with_code(code), Ok(String::new()), "{code}");
    }
}

#[test]
fn a_longer_cycle_excludes_the_files_that_only_depend_on_it() {
    let workspace = create_workspace(&[
        (
            "lib.rs",
            "mod a; #[cfg_attr(unix, path = \"unix.rs\")] mod b; mod user;",
        ),
        ("a.rs", "mod c; pub struct A(c::C);"),
        ("a/c.rs", "pub struct C(crate::b::B);"),
        ("unix.rs", "pub struct B(crate::a::A);"),
        ("user.rs", "use crate::a::A;"),
    ]);

    let report = workspace.run(&["imports"]).unwrap_err();

    assert_mentions(&report, &["among 3 files", "a/c.rs -> unix.rs: B"]);
    assert!(!report.contains("user.rs"), "{report}");
}

#[test]
fn the_testkit_is_checked_too() {
    let workspace = create_workspace(&[("lib.rs", "")]);
    workspace.write(
        "crates/dotcraft-testkit/src/lib.rs",
        "mod a; struct Root(a::A);",
    );
    workspace.write(
        "crates/dotcraft-testkit/src/a.rs",
        "pub struct A(super::Root);",
    );

    let report = workspace.run(&["imports"]).unwrap_err();

    assert_mentions(&report, &["dotcraft-testkit", "a.rs -> lib.rs: Root"]);
}

#[test]
fn only_hand_written_files_are_limited_to_500_lines() {
    let workspace = create_workspace(&[("lib.rs", &"\n".repeat(500))]);
    let long_text = "\n".repeat(501);
    workspace.write("target/debug/build.rs", &long_text);
    workspace.write("table.rs", &format!("// Generated from schema/{long_text}"));
    workspace.run(&["imports"]).unwrap();

    workspace.write("tests/long.rs", &long_text);

    let report = workspace.run(&["imports"]).unwrap_err();
    assert_mentions(&report, &["long.rs has 501 lines, over the limit of 500"]);
}

//! The names that each release accepts for a tool and a namespace.

use dotcraft_client::{ErrorKind, Namespace};

use super::constant;
use crate::world::World;

/// Declares the tool `name` or `namespace.name` on a server that reports `version`. Returns the
/// client's reason if it rejects the name.
async fn get_rejection(world: &World, version: &str, qualified_name: &str) -> Option<String> {
    world.fake.announce_version(version);
    let start = match qualified_name.split_once('.') {
        Some((namespace, name)) => {
            let namespace = Namespace::new(namespace, "A group.").tool(constant(name, ""));
            world.start().await.namespace(namespace)
        }
        None => world.start().await.tool(constant(qualified_name, "")),
    };
    let error = start.await.err()?;
    (error.kind() == ErrorKind::InvalidInput).then(|| error.to_string())
}

async fn assert_rejections(world: &World, cases: &[(&str, &str, Option<&str>)]) {
    for (version, name, expected) in cases {
        let actual = get_rejection(world, version, name).await;
        let is_expected = match (&actual, expected) {
            (Some(actual), Some(expected)) => actual.contains(expected),
            (actual, expected) => actual.is_none() && expected.is_none(),
        };
        assert!(is_expected, "`{name}` on {version}: {actual:?}");
    }
}

const BUILT_IN: Option<&str> = Some("a built-in tool");

scenarios! { on [v0_5_memory]
    async fn a_name_is_rejected_on_the_releases_that_have_such_a_built_in_tool(world: World) {
        assert_rejections(&world, &[
            ("0.5.9", "ReadFile", BUILT_IN),
            ("0.5.9", "readFile", None),
            ("0.5.9", "files.ReadFile", None),
            ("0.8.7", "WaitAgent", BUILT_IN),
            ("0.9.0", "WaitAgent", None),
            ("0.8.7", "TaskStop", None),
            ("0.9.0", "TaskStop", BUILT_IN),
            ("0.9.0", "clock.CurrentTime", BUILT_IN),
            ("0.9.0", "CurrentTime", None),
            ("dev", "WaitAgent", BUILT_IN),
        ]).await;
    }
}

scenarios! { on [v0_14_memory]
    async fn the_naming_rules_change_in_0_24(world: World) {
        assert_rejections(&world, &[
            ("0.23.0", "2fa", Some("digit")),
            ("0.24.0", "2fa", None),
            ("0.23.0", "web.lookup", None),
            ("0.24.0", "web.lookup", Some("reserved")),
            ("0.24.0", "web", None),
            ("0.23.0", "mcp__lookup", None),
            ("0.24.0", "mcp__lookup", Some("reserved")),
            ("0.24.0", "mcp.lookup", Some("reserved")),
            ("0.24.0", "tickets.mcp", Some("reserved")),
            ("0.24.0", "", Some("empty")),
            ("0.28.0", "ReadFile", BUILT_IN),
        ]).await;
    }
}

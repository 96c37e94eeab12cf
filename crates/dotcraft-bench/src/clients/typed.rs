//! The types of tools' arguments and of typed output.

use std::{
    borrow::Cow,
    sync::atomic::{AtomicUsize, Ordering},
};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Map;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Report {
    pub(super) findings: Vec<Finding>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Finding {
    path: String,
    lines: (u32, u32),
    remedy: Option<Remedy>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
enum Remedy {
    Delete,
    Replace { text: String },
}

impl Report {
    pub(super) fn of(findings: usize) -> Self {
        let finding = |line| Finding {
            path: "src/config.rs".into(),
            lines: (line, line + 2),
            remedy: match line % 3 {
                0 => None,
                1 => Some(Remedy::Delete),
                _ => Some(Remedy::Replace {
                    text: "return;".into(),
                }),
            },
        };
        let findings = (0..).take(findings).map(finding).collect();
        Self { findings }
    }
}

/// How many fields [`Wide`] has. A type's schema takes no arguments.
pub(super) static FIELDS: AtomicUsize = AtomicUsize::new(0);

/// A struct of many [`Finding`]s.
#[derive(Deserialize)]
pub(super) struct Wide(pub(super) IgnoredAny);

impl JsonSchema for Wide {
    fn schema_name() -> Cow<'static, str> {
        "Wide".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let finding = generator.subschema_for::<Finding>().to_value();
        let fields = 0..FIELDS.load(Ordering::Relaxed);
        let fields: Map<_, _> = fields
            .map(|it| (format!("field{it}"), finding.clone()))
            .collect();
        json_schema!({ "type": "object", "properties": fields })
    }
}

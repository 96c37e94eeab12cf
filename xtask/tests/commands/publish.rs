//! Writes a contract directory as DotCraft does. The benchmarks use this file too.

use std::path::Path;
use std::{fs, io};

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

pub(crate) const MANIFEST: &str = "appserver.manifest.json";
pub(crate) const BUNDLE: &str = "schemas/appserver.schema.json";

/// Unless `manifest` has `types`, they are derived from `types`, the definitions of the bundle.
pub(crate) fn publish(dir: &Path, manifest: &Value, types: &Value) -> io::Result<()> {
    let mut manifest = manifest.clone();
    if manifest["types"].is_null() {
        manifest["types"] = list_types(types);
    }
    fs::create_dir_all(dir.join("schemas"))?;
    let mut hash = Sha256::new();
    for (path, json) in [(MANIFEST, manifest), (BUNDLE, json!({ "$defs": types }))] {
        let text = format!("{json:#}\n");
        hash.update(format!("{path}\0{text}\0"));
        fs::write(dir.join(path), text)?;
    }
    let hash = base16ct::lower::encode_string(&hash.finalize()) + "\n";
    fs::write(dir.join("contract.sha256"), hash)
}

/// The manifest's description of a bundle's definitions.
pub(crate) fn list_types(types: &Value) -> Value {
    let describe_type = |(name, schema): (&String, &Value)| {
        let fields = list_members(&schema["properties"]).map(|(key, property)| {
            let is_required = (schema["required"].as_array()).is_some_and(|it| it.contains(&json!(key)));
            let is_nullable = property["anyOf"][1]["type"] == "null";
            let content = if is_nullable { &property["anyOf"][0] } else { property };
            json!({ "name": key, "type": format_type(content), "required": is_required, "nullable": is_nullable })
        });
        let variants = list_members(&schema["discriminator"]["mapping"]).map(|(tag, target)| {
            json!({ "discriminator": tag, "type": format_type(&json!({ "$ref": target })) })
        });
        json!({ "name": name, "fields": Vec::from_iter(fields), "variants": Vec::from_iter(variants) })
    };
    list_members(types).map(describe_type).collect()
}

fn list_members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flat_map(Map::iter)
}

fn format_type(schema: &Value) -> String {
    match (schema["$ref"].as_str(), schema["type"].as_str()) {
        (Some(target), _) => target.replace("#/$defs/", "core."),
        (_, Some("array")) => format!("array<{}>", format_type(&schema["items"])),
        (_, Some("object")) => format!("map<{}>", format_type(&schema["additionalProperties"])),
        (_, Some(name)) => schema["format"].as_str().unwrap_or(name).to_owned(),
        (None, None) => "json".to_owned(),
    }
}

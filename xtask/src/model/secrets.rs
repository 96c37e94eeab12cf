//! Finds the fields that hold secrets.

use std::collections::BTreeSet;
use std::mem::replace;

use heck::ToSnakeCase;

use super::annotations::Secrets;
use super::{Field, Model, Problems};
use crate::schema::shape::Shape;

/// A field is taken for a secret, until an annotation says otherwise, if its name ends in one of
/// these words or its plural. The last word is what a field is: `bearerToken` is a token, while
/// `bearerTokenEnvVar` is a variable's name.
const SECRET_WORDS: &[&str] = &[
    "auth",
    "authorization",
    "bearer",
    "cookie",
    "credential",
    "env",
    "environment",
    "header",
    "jwt",
    "key",
    "otp",
    "passcode",
    "passphrase",
    "passwd",
    "password",
    "pem",
    "pin",
    "secret",
    "signature",
    "ticket",
    "token",
    "verifier",
];

/// Last words that say only what form the word before them has, as in `secretValue`.
const FORM_WORDS: &[&str] = &["base64", "data", "hex", "json", "string", "text", "value"];

pub(super) fn mark(model: &mut Model, annotation: &Secrets, problems: &mut Problems) {
    for (_, field) in model.fields_mut() {
        field.secret = looks_secret(field);
    }
    model.annotate(&annotation.harmless, ("fields.toml", problems), |field| {
        replace(&mut field.secret, false)
    });
    let guessed = model.fields_mut().filter(|(_, field)| field.secret);
    let mut names: BTreeSet<_> = guessed.map(|(_, field)| field.key.clone()).collect();
    for pattern in &annotation.secret {
        model.annotate([pattern], ("fields.toml", problems), |field| {
            field.secret = !matches!(
                field.shape.leaf(),
                Shape::Boolean | Shape::Number | Shape::Integer
            );
            if field.secret && pattern.starts_with("*.") {
                names.insert(field.key.clone());
            }
            field.secret
        });
    }
    model.secret_fields = names;

    let secrets: Vec<BTreeSet<_>> = model
        .methods
        .values()
        .map(|method| {
            let types = model.closure(method.signature.types().map(String::as_str));
            let fields = types.into_iter().flat_map(|it| model.types[it].fields());
            fields
                .filter(|field| field.secret && !model.secret_fields.contains(&field.key))
                .map(|field| field.key.clone())
                .collect()
        })
        .collect();
    for (method, secrets) in model.methods.values_mut().zip(secrets) {
        method.secrets = secrets;
    }
}

fn looks_secret(field: &Field) -> bool {
    let name = field.key.to_snake_case();
    let noun = name.rsplit('_').find(|word| !FORM_WORDS.contains(word));
    matches!(field.shape.leaf(), Shape::String | Shape::Any)
        && noun.is_some_and(|word| SECRET_WORDS.contains(&word.trim_end_matches('s')))
}

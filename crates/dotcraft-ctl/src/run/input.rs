//! The input of a turn, from the arguments, stdin and files.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{self, Path},
};

use anyhow::{Context, Result, ensure};
use dotcraft_client::{Input, wire::InputPart};
use encoding_rs_io::DecodeReaderBytesBuilder;
use infer::MatcherType;

use crate::args::{Run, Server, create_usage_error};

/// No server takes a larger image, and no model a longer text.
const MAX_INPUT_BYTES: u64 = 64 << 20;

pub(super) fn collect_input(args: &Run, server: &Server) -> Result<Vec<Input>> {
    let prompt = match args.prompt.as_str() {
        "-" => read_text(io::stdin()).context("cannot read the prompt from stdin")?,
        prompt => prompt.to_owned(),
    };
    ensure!(
        !prompt.trim().is_empty(),
        create_usage_error("the prompt is blank")
    );

    let mut input = vec![Input::text(prompt.trim())];
    let describe_error = |path: &Path| format!("cannot use {}", path.display());
    for path in &args.files {
        input.extend(attach_file(path, server).with_context(|| describe_error(path))?);
    }
    for path in &args.images {
        input.push(attach_image(path, server).with_context(|| describe_error(path))?);
    }
    Ok(input)
}

/// A mention sends no content, which is enough only for a server that can open the file.
fn attach_file(path: &Path, server: &Server) -> Result<Vec<Input>> {
    if server.is_local() {
        fs::metadata(path)?;
        return Ok(vec![Input::file(path::absolute(path)?)]);
    }
    let text = read_text(File::open(path)?)?;
    let content = format!("\nThe content of {}:\n\n{text}", path.display());
    Ok(vec![Input::file(path), Input::text(content)])
}

fn attach_image(path: &Path, server: &Server) -> Result<Input> {
    let bytes = read_bounded(File::open(path)?)?;
    let kind = infer::get(&bytes).filter(|kind| kind.matcher_type() == MatcherType::Image);
    let kind = kind.context("it is not an image, such as a PNG or JPEG")?;
    // The Hub's servers take only small messages, but can open the file.
    Ok(match server.is_local() && server.stdio.is_none() {
        true => InputPart::from(Input::local_image(path::absolute(path)?))
            .with_mime_type(kind.mime_type())
            .into(),
        false => Input::image(kind.mime_type(), bytes),
    })
}

fn read_text(input: impl Read) -> Result<String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let bytes = read_bounded(decoder.utf8_passthru(true).strip_bom(true).build(input))?;
    let text = String::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains('\0'));
    let text = text.context("it is not text in UTF-8, or in UTF-16 with a byte order mark")?;
    Ok(text.replace("\r\n", "\n"))
}

fn read_bounded(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_INPUT_BYTES,
        "it is larger than {} MiB",
        MAX_INPUT_BYTES >> 20
    );
    Ok(bytes)
}

//! The commands that make one query or change.

use anyhow::Result;
use dotcraft_client::{Client, ModelSettings, transcript::SecretRedactor};
use serde_json::{json, value::RawValue};

use crate::{
    args::SetModel,
    output::{Output, Table},
    summary::{self, format_cell, format_time},
};

pub(crate) async fn list_threads(client: &Client, archived: bool, out: &mut Output) -> Result<()> {
    let mut query = client.threads().list().whole_workspace();
    if archived {
        query = query.include_archived();
    }
    let header = [
        "ID",
        "STATUS",
        "LAST ACTIVE (UTC)",
        "TURNS",
        "CHANNEL",
        "NAME",
    ];
    let mut table = Table::new(out, header);
    for thread in query.all().await? {
        table.add_row(&thread, |thread| {
            [
                thread.id.to_string(),
                thread.status.to_string(),
                format_time(thread.last_active_at),
                format_cell(thread.turn_count),
                format_cell(thread.origin_channel.as_ref()),
                format_cell(thread.display_name.as_ref()),
            ]
        })?;
    }
    table.finish()
}

pub(crate) async fn list_history(client: &Client, thread: String, out: &mut Output) -> Result<()> {
    let mut entries = client.threads().items(thread).ascending().stream();
    let mut table = Table::new(out, ["TURN", "TIME (UTC)", "TYPE", "CONTENT"]);
    let mut redactor = SecretRedactor::default();
    while let Some(mut entry) = entries.try_next().await? {
        redactor.redact(&mut entry.item);
        table.add_row(&entry.item, |item| {
            [
                item.turn_id.to_string(),
                format_time(Some(item.created_at)),
                item.kind.to_string(),
                summary::describe_item(item),
            ]
        })?;
    }
    table.finish()
}

pub(crate) async fn list_models(
    client: &Client,
    provider: Option<String>,
    out: &mut Output,
) -> Result<()> {
    let mut catalog = client.models();
    if let Some(provider) = provider {
        catalog = catalog.provider(provider);
    }
    let mut table = Table::new(out, ["ID", "DEFAULT", "OWNER", "NAME"]);
    for model in catalog.list().await? {
        table.add_row(&model, |model| {
            [
                format_cell(model.id.as_ref()),
                format_cell((model.is_default == Some(true)).then_some("yes")),
                format_cell(model.owned_by.as_ref()),
                format_cell(model.display_name.as_ref()),
            ]
        })?;
    }
    table.finish()
}

pub(crate) async fn set_model(client: &Client, args: SetModel, out: &mut Output) -> Result<()> {
    let mut change = ModelSettings::new().model(args.model);
    change.provider_id = args.provider;
    let thread = client.threads().get(args.thread).await?;
    let ModelSettings {
        provider_id, model, ..
    } = thread.update_model(change).await?;
    let row = json!({ "threadId": thread.id(), "providerId": provider_id, "model": model });
    let mut table = Table::new(out, ["THREAD", "PROVIDER", "MODEL"]);
    table.add_row(&row, |_| {
        [
            thread.id().to_string(),
            format_cell(provider_id),
            format_cell(model),
        ]
    })?;
    table.finish()
}

pub(crate) async fn call_method(
    client: &Client,
    method: &str,
    params: &RawValue,
    out: &mut Output,
) -> Result<()> {
    out.print_value(&client.call_raw(method, params).await?)
}

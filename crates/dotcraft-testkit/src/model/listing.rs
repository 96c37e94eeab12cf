//! `thread/list`.

use std::cmp::Reverse;

use dotcraft_wire::{methods::ThreadList, *};

use super::{call::Call, history::page_size};
use crate::{
    rejection::{Outcome, Rejection, ensure, non_blank},
    state::{Listing, ServerState, Thread},
};

impl ServerState {
    pub(super) fn list_threads(
        &mut self,
        call: Call<ThreadList>,
        mut filter: ThreadListParams,
    ) -> Outcome {
        let rules = self.rules();
        let (cursor, limit) = (filter.cursor.take(), filter.limit.take());
        let cursor = non_blank(&cursor);
        let paged = cursor.is_some() || limit.is_some();
        let size = if paged {
            page_size(limit, 50, 100)?
        } else {
            usize::MAX
        };
        let cursor = cursor.map(|cursor| {
            let position = cursor
                .strip_prefix("threads_")
                .and_then(|position| position.parse().ok());
            position.ok_or_else(|| Rejection::invalid_params("The cursor is invalid."))
        });
        let cursor: Option<u64> = cursor.transpose()?;
        let known = matches!(
            filter.scope,
            None | Some(ThreadListScope::Identity | ThreadListScope::Workspace)
        );
        ensure(known, "'scope' must be 'identity' or 'workspace'.")?;
        let counted = paged || filter.query.is_some();

        let cached = self
            .listing
            .take()
            .filter(|listing| listing.filter == filter);
        let listing = cached.unwrap_or_else(|| self.search(filter));
        let matches = &listing.matches;
        let start = match cursor {
            None => 0,
            Some(offset) if rules.lists_by_offset => offset.min(matches.len() as u64) as usize,
            Some(boundary) => matches.partition_point(|(activity, _)| *activity > boundary),
        };
        let end = start.saturating_add(size).min(matches.len());
        let rows = matches[start..end]
            .iter()
            .map(|(_, id)| self.thread(id).map(summary));

        let mut result = ThreadListResult::new(rows.collect::<Outcome<Vec<_>>>()?);
        let read_states = result.data.iter().filter_map(|row| {
            Some((
                row.id.to_string(),
                self.get_read_state(self.thread(&row.id).ok()?)?,
            ))
        });
        result.read_states = rules.read_states.then(|| read_states.collect());
        result.total_matched = counted.then_some(matches.len() as i64);
        result.next_cursor = matches.get(end).map(|(activity, _)| {
            format!(
                "threads_{}",
                if rules.lists_by_offset {
                    end as u64
                } else {
                    *activity
                }
            )
        });
        self.listing = Some(listing);
        self.reply(call, &result)
    }

    fn search(&self, filter: ThreadListParams) -> Listing {
        let workspace = self.workspace_of(&filter.identity);
        let query = non_blank(&filter.query).map(|query| query.trim().to_lowercase());
        let matches = |thread: &&Thread| {
            let header = &thread.header;
            // A sub-agent's thread has the same owner as its root thread.
            let root = header.source.sub_agent.as_ref();
            let root = root.and_then(|source| self.threads.get(&source.root_thread_id));
            let owner = root.map_or(header, |root| &root.header);
            let same_identity = owner.user_id.as_ref() == Some(&filter.identity.user_id)
                && owner.channel_context == filter.identity.channel_context;
            let mut origins = filter.cross_channel_origins.iter().flatten();
            let texts = [
                header.id.as_str(),
                &header.origin_channel,
                header.status.as_str(),
            ];
            let more = [&header.display_name, &header.channel_context];
            let mut texts = texts
                .into_iter()
                .chain(more.into_iter().filter_map(non_blank));
            let channel = non_blank(&filter.channel_name);
            !header.ephemeral
                && header.workspace_path == workspace
                && (same_identity
                    || filter.scope == Some(ThreadListScope::Workspace)
                    || origins.any(|it| *it == header.origin_channel))
                && channel.is_none_or(|name| name.eq_ignore_ascii_case(&header.origin_channel))
                && (header.status != ThreadStatus::Archived
                    || filter.include_archived == Some(true))
                && (!thread.internal || filter.include_internal == Some(true))
                && (thread.parent().is_none() || filter.include_sub_agents == Some(true))
                && query
                    .as_ref()
                    .is_none_or(|query| texts.any(|text| text.to_lowercase().contains(query)))
        };
        let found = self.threads.values().filter(matches);
        let mut matches: Vec<_> = found
            .map(|thread| (thread.activity, thread.header.id.clone()))
            .collect();
        matches.sort_unstable_by_key(|(activity, _)| Reverse(*activity));
        Listing { filter, matches }
    }
}

fn summary(
    Thread {
        header,
        turns,
        is_loaded,
        ..
    }: &Thread,
) -> ThreadSummary {
    let mut summary = ThreadSummary::builder()
        .id(&header.id)
        .status(header.status.clone())
        .build()
        .with_created_at(header.created_at)
        .with_last_active_at(header.last_active_at)
        .with_ephemeral(header.ephemeral)
        .with_origin_channel(&header.origin_channel)
        .with_workspace_path(&header.workspace_path)
        .with_metadata(header.metadata.clone())
        .with_source(header.source.clone())
        .with_turn_count(turns.len() as i64);
    summary.runtime = is_loaded.then(|| header.runtime.clone());
    summary.channel_context = header.channel_context.clone();
    summary.display_name = header.display_name.clone();
    summary.forked_from_id = header.forked_from_id.clone();
    summary.user_id = header.user_id.clone();
    summary
}

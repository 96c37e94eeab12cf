//! Paging through turns and items. A page costs its own size, wherever in the history it lies.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use dotcraft_wire::{methods::*, *};
use serde::{Deserialize, Serialize};

use super::{call::Call, images::defer_images, stored_output::truncate_stored_output};
use crate::{
    rejection::{Outcome, Rejection, ensure, non_blank},
    release::Saved,
    state::{ClientId, ServerState, StoredTurn, Thread, is_hidden},
};

const MAX_SUMMARY_TOOLS: usize = 32;
const FILE_TOOLS: [&str; 2] = ["WriteFile", "EditFile"];

/// The number of a turn, which a rollback does not change, and the index of an item in it.
type Position = (usize, usize);

/// What is being read. A cursor is good for nothing else.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Scope {
    Turns(ThreadId),
    Items(ThreadId, Option<TurnId>),
}

#[derive(Serialize, Deserialize)]
struct Cursor {
    scope: Scope,
    /// `None` in a cursor that works in both directions.
    descending: Option<bool>,
    /// The first row of the page.
    at: Position,
}

impl Scope {
    fn cursor(&self, descending: Option<bool>, at: Position) -> String {
        let cursor = Cursor {
            scope: self.clone(),
            descending,
            at,
        };
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&cursor).unwrap_or_default())
    }

    /// The direction of a read, and where it begins.
    fn start(
        &self,
        direction: Option<SortDirection>,
        cursor: Option<String>,
    ) -> Outcome<(bool, Position)> {
        let descending = match direction {
            None | Some(SortDirection::Descending) => true,
            Some(SortDirection::Ascending) => false,
            Some(_) => {
                return Err(Rejection::invalid_params(
                    "'sortDirection' must be 'ascending' or 'descending'.",
                ));
            }
        };
        let Some(cursor) = non_blank(&cursor) else {
            return Ok((
                descending,
                if descending {
                    (usize::MAX, usize::MAX)
                } else {
                    (0, 0)
                },
            ));
        };
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).unwrap_or_default();
        let cursor = serde_json::from_slice::<Cursor>(&bytes).ok();
        cursor
            .filter(|cursor| {
                cursor.scope == *self && cursor.descending.is_none_or(|it| it == descending)
            })
            .map(|cursor| (descending, cursor.at))
            .ok_or_else(|| {
                Rejection::invalid_params("The cursor is invalid, or belongs to another query.")
            })
    }
}

/// The indexes within `range`, from `start` on in one direction.
fn walk(
    range: std::ops::Range<usize>,
    start: usize,
    descending: bool,
) -> impl Iterator<Item = usize> {
    let mut rest = match descending {
        true => range.start..range.end.min(start.saturating_add(1)),
        false => range.start.max(start)..range.end,
    };
    std::iter::from_fn(move || {
        if descending {
            rest.next_back()
        } else {
            rest.next()
        }
    })
}

/// The indexes of `turns`, from the turn numbered `start` on in one direction.
fn walk_turns(
    turns: &[StoredTurn],
    start: usize,
    descending: bool,
) -> impl Iterator<Item = usize> + use<> {
    match descending {
        true => walk(
            0..turns.partition_point(|turn| turn.number <= start),
            usize::MAX,
            true,
        ),
        false => walk(
            turns.partition_point(|turn| turn.number < start)..turns.len(),
            0,
            false,
        ),
    }
}

/// A limit out of range is refused, not clamped.
pub(super) fn page_size(limit: Option<i64>, default: usize, max: usize) -> Outcome<usize> {
    let size = limit.map_or(default, |limit| usize::try_from(limit).unwrap_or(0));
    ensure(
        (1..=max).contains(&size),
        &format!("'limit' must be between 1 and {max}."),
    )?;
    Ok(size)
}

impl Thread {
    /// Tells the items that the stored history has. It trails a running turn.
    fn saved(&self, saved: &Saved) -> impl Fn(&(usize, usize)) -> bool {
        let running = self.turns.last().filter(|_| self.active.is_some());
        let items = running.map_or(&[][..], |turn| &turn.items);
        let is_input = |item: &SessionItem| item.kind == ItemKind::UserMessage;
        let last_input = items.iter().rposition(is_input);
        let finished_turns = self.turns.len() - usize::from(running.is_some());
        move |&(turn, item)| {
            turn < finished_turns
                || match saved {
                    Saved::UpToLastInput => Some(item) <= last_input,
                    Saved::Finished => items[item].completed_at.is_some(),
                }
        }
    }

    /// Cursors for turns and for items that begin at the present.
    pub(super) fn backwards_cursors(&self) -> Option<(String, String)> {
        let turn = self.turns.last()?;
        let last = (turn.number, turn.items.len().saturating_sub(1));
        let id = &self.header.id;
        Some((
            Scope::Turns(id.clone()).cursor(None, last),
            Scope::Items(id.clone(), None).cursor(None, last),
        ))
    }
}

impl StoredTurn {
    /// The messages, the changes of files, and the calls of `tools`.
    fn summary(&self, tools: &[&str]) -> SessionTurn {
        let is_listed = |name: &str| FILE_TOOLS.contains(&name) || tools.contains(&name);
        let items = self.items.iter().filter(|item| match &item.payload {
            Some(ItemPayload::UserMessage(_) | ItemPayload::AgentMessage(_)) => true,
            Some(ItemPayload::ToolCall(call)) => is_listed(&call.tool_name),
            Some(ItemPayload::ToolResult(result)) => is_listed(&result.tool_name),
            _ => false,
        });
        let turn = self
            .header
            .clone()
            .with_items(items.cloned().collect::<Vec<_>>());
        turn.with_items_view(ItemsView::Summary)
            .with_item_count(self.items.len() as i64)
    }
}

impl ServerState {
    fn reduce_for_page(&self, item: &mut SessionItem) {
        truncate_stored_output(item, self.rules());
        if self.rules().defers_images {
            defer_images(item);
        }
    }

    /// An opaque value that changes whenever the thread's stored items do.
    pub(super) fn get_items_revision(&self, thread: &Thread) -> Option<String> {
        let items = thread.turns.last().into_iter().flat_map(|turn| &turn.items);
        let finished_count = items.filter(|item| item.completed_at.is_some()).count();
        self.rules()
            .defers_images
            .then(|| format!("v1:{}:{finished_count}", thread.activity))
    }

    fn stored(&self, id: &ThreadId) -> Outcome<&Thread> {
        let thread = self.read_stored_thread(id)?;
        match thread.header.ephemeral {
            true => Err(Rejection::unsupported(
                "An ephemeral thread has no stored history.",
            )),
            false => Ok(thread),
        }
    }

    pub(super) fn list_turns(
        &mut self,
        call: Call<ThreadTurnsList>,
        mut params: ThreadTurnsListParams,
    ) -> Outcome {
        self.release.fit_turns_list(&mut params);
        ensure(
            params.items_view != Some(ItemsView::Full),
            "'itemsView' must be 'none' or 'summary'.",
        )?;
        self.stored(&params.thread_id)?;
        let page = self.turns_page(call.client, params)?;
        self.reply(call, &page)
    }

    pub(super) fn initial_turns_page(
        &self,
        client: ClientId,
        thread: &ThreadId,
        page: ThreadResumeInitialTurnsPageParams,
    ) -> Outcome<ThreadTurnsListResult> {
        let view = page.items_view.unwrap_or(ItemsView::Summary);
        let mut params = ThreadTurnsListParams::new(thread).with_items_view(view);
        (params.limit, params.summary_tools) = (page.limit, page.summary_tools);
        self.turns_page(client, params)
    }

    fn turns_page(
        &self,
        client: ClientId,
        params: ThreadTurnsListParams,
    ) -> Outcome<ThreadTurnsListResult> {
        let thread = self.thread(&params.thread_id)?;
        let turns = &thread.turns;
        let size = page_size(params.limit, 20, 100)?;
        let view = params.items_view.unwrap_or(ItemsView::None);
        let summarised = view == ItemsView::Summary;
        ensure(
            params.summary_tools.is_none() || summarised,
            "'summaryTools' needs 'itemsView' to be 'summary'.",
        )?;
        ensure(
            summarised || matches!(view, ItemsView::None | ItemsView::Full),
            "'itemsView' is unknown.",
        )?;
        let tools = params.summary_tools.unwrap_or_default();
        ensure(
            tools.len() <= MAX_SUMMARY_TOOLS && tools.iter().all(|it| !it.name.trim().is_empty()),
            "'summaryTools' may have at most 32 entries, each with a name.",
        )?;
        let tool_names: Vec<_> = tools.iter().map(|tool| tool.name.as_str()).collect();
        let scope = Scope::Turns(params.thread_id);
        let (descending, (start, _)) = scope.start(params.sort_direction, params.cursor)?;

        let mut indexes = walk_turns(turns, start, descending).peekable();
        let anchor = indexes.peek().copied();
        let rows = indexes.by_ref().take(size).map(|index| match view {
            ItemsView::Summary => turns[index].summary(&tool_names),
            ItemsView::Full => {
                turns[index].with_items(self.declares(client, |it| it.tool_execution_lifecycle))
            }
            _ => turns[index].header.clone(),
        });
        let mut page = ThreadTurnsListResult::new(rows.collect::<Vec<_>>());
        page.next_cursor = indexes
            .next()
            .map(|index| scope.cursor(Some(descending), (turns[index].number, 0)));
        page.backwards_cursor = anchor.map(|index| scope.cursor(None, (turns[index].number, 0)));
        for item in page
            .data
            .iter_mut()
            .flat_map(|turn| turn.items.iter_mut().flatten())
        {
            self.reduce_for_page(item);
        }
        page.items_revision = self.get_items_revision(thread);
        self.release.fit_turns_page(&mut page);
        Ok(page)
    }

    pub(super) fn list_items(
        &mut self,
        call: Call<ThreadItemsList>,
        params: ThreadItemsListParams,
    ) -> Outcome {
        let thread = self.stored(&params.thread_id)?;
        let size = page_size(params.limit, 100, self.rules().max_item_page)?;
        let only = params.turn_id.filter(|id| !id.as_str().trim().is_empty());
        let is_live = only.is_some() && self.rules().reads_turn_live;
        let is_saved = thread.saved(&self.rules().saved);
        let turn_range = match &only {
            Some(id) => thread.turn_index(id).map_or(0..0, |index| index..index + 1),
            None => 0..thread.turns.len(),
        };
        let scope = Scope::Items(params.thread_id, only);
        let (descending, start) = scope.start(params.sort_direction, params.cursor)?;

        let turns = walk_turns(&thread.turns[turn_range.clone()], start.0, descending);
        let positions = turns
            .map(|offset| turn_range.start + offset)
            .flat_map(|turn| {
                let edge = if descending { usize::MAX } else { 0 };
                let first = if thread.turns[turn].number == start.0 {
                    start.1
                } else {
                    edge
                };
                walk(0..thread.turns[turn].items.len(), first, descending)
                    .map(move |item| (turn, item))
            });
        let mut positions = positions.filter(|at| is_live || is_saved(at));
        // Hidden items are removed after paging, so a page can be empty and not the last.
        let hidden_too = self.declares(call.client, |it| it.tool_execution_lifecycle);
        let items = positions
            .by_ref()
            .take(size)
            .map(|(turn, item)| &thread.turns[turn].items[item]);
        let rows = items.filter(|item| hidden_too || !is_hidden(item));
        let rows = rows.map(|item| ThreadItemListEntry::new(item.clone(), &item.turn_id));
        let mut page = ThreadItemsListResult::new(rows.collect::<Vec<_>>());
        page.data
            .iter_mut()
            .for_each(|row| self.reduce_for_page(&mut row.item));
        page.next_cursor = positions
            .next()
            .map(|(turn, item)| scope.cursor(Some(descending), (thread.turns[turn].number, item)));
        self.reply(call, &page)
    }
}

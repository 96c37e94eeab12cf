//! Keeps a copy of a thread's header and transcript equal to the server's.

use std::{
    mem,
    task::{Context, Poll, ready},
};

use dotcraft_wire::{ErrorCode, Notification, SessionThread, SessionTurn, ThreadStatus};
use futures_util::future::try_join;
use rustc_hash::FxHashSet;
use tokio::time::Instant;

use super::{
    feed::Feed,
    history::{HistoryCursor, ReadBound, read_last_turns},
    questions::restore_questions,
    read_scheduler::{MAX_EVENTS_PER_CHANGE, POLL_INTERVAL, ReadScheduler, Wakeup},
    snapshot::{Resync, ThreadSnapshot},
    window::{Size, Window},
};
use crate::{
    error::{Error, ErrorKind, Result},
    events::{HeaderUpdate, MemoryUsage, ThreadEvent, ending_of, has_turn},
    release::Generation,
    thread::Thread,
    transcript::{Changes, HistorySnapshot, Rank, Transcript},
};

pub(super) struct Replica {
    pub(super) thread: Thread,
    pub(super) header: SessionThread,
    pub(super) transcript: Transcript,
    /// Where `load_older` continues. `None` if the transcript reaches the start of the thread.
    older: Option<HistoryCursor>,
    window: Window,
    feed: Feed,
    reads: ReadScheduler<Read>,
    /// Set until the resync has succeeded. Events wait for it, as they do for any read.
    pending_resync: Option<Resync>,
    /// When to compare the header and the last turn with the server's, if `needs_check`.
    next_check: Instant,
    /// Whether to check at `next_check` even if events report every change.
    is_check_requested: bool,
    /// The last turn may have ended between the reads of its items and of its status, with no
    /// subscription to deliver the rest. The next check reads it again.
    may_lack_items: bool,
    has_last_read_failed: bool,
    has_header_changed: bool,
    may_exceed_window: bool,
}

/// The result of a read.
enum Read {
    Snapshot(Box<ThreadSnapshot>),
    Older(Box<(HistorySnapshot, Option<HistoryCursor>)>),
    /// The last turns, newest first, to compare with the unverified ones.
    Turns(Vec<SessionTurn>),
    /// The header and the last turn, to compare with those held.
    Check(Box<SessionThread>, Vec<SessionTurn>),
}

impl Replica {
    pub(super) async fn open(thread: Thread) -> Result<Self> {
        let reads = ReadScheduler::new(thread.client());
        let mut feed = Feed::open(&thread).await?;
        let snapshot = ThreadSnapshot::read(&thread, feed.take_state(), None).await?;
        let mut replica = Self {
            header: snapshot.header.clone(),
            transcript: Transcript::new(thread.id()),
            older: None,
            window: Window::new(),
            feed,
            reads,
            pending_resync: None,
            next_check: Instant::now() + POLL_INTERVAL,
            is_check_requested: false,
            may_lack_items: false,
            has_last_read_failed: false,
            has_header_changed: false,
            may_exceed_window: false,
            thread,
        };
        // Starts the change log.
        replica.transcript.take_changes();
        replica.apply_snapshot(snapshot);
        Ok(replica)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.reads.is_connected() && matches!(self.pending_resync, None | Some(Resync::History))
    }

    pub(super) fn is_closed(&self) -> bool {
        self.reads.is_closed()
    }

    /// Whether a read that is about to finish may remove turns that a rollback has dropped.
    pub(super) fn is_verifying_turns(&self) -> bool {
        self.has_unverified_turns()
            && self.may_miss_rollbacks()
            && self.is_connected()
            && !self.has_last_read_failed
    }

    /// Whether events wait for a read that is likely to finish soon.
    pub(super) fn is_catching_up(&self) -> bool {
        let needs_read = self.reads.is_reading() || self.pending_resync.is_some();
        needs_read && self.reads.is_connected() && !self.has_last_read_failed
            || self.is_verifying_turns()
    }

    pub(super) fn has_older(&self) -> bool {
        self.older.is_some()
    }

    pub(super) fn set_window(&mut self, window: Window) {
        self.window = window;
        self.may_exceed_window = true;
    }

    /// Returns the changes to the header and the transcript since the previous call, and whether
    /// they removed or reordered any turns or items.
    pub(super) fn take_changes(&mut self) -> (Changes, bool) {
        if !self.reads.is_reading()
            && mem::take(&mut self.may_exceed_window)
            && self.window.evict(&mut self.transcript)
            && !self.header.ephemeral
        {
            // The server gives no cursor for an arbitrary item, so `load_older` skips to it.
            self.older = Some(HistoryCursor::new(&self.thread));
        }
        let has_removals = self.transcript.has_unreported_removals();
        let changes = Changes {
            header: mem::take(&mut self.has_header_changed),
            ..self.transcript.take_changes()
        };
        (changes, has_removals)
    }

    /// Applies the events that have arrived, up to one that requires a read.
    pub(super) fn apply_events(&mut self) {
        if self.reads.is_reading() {
            return;
        }
        for _ in 0..MAX_EVENTS_PER_CHANGE {
            if self.pending_resync.is_some() || self.is_closed() {
                break;
            }
            match self.feed.try_next() {
                Poll::Ready(Some(Ok(event))) => self.on_event(&event),
                Poll::Ready(Some(Err(_)) | None) => self.schedule_resync(Resync::Feed),
                Poll::Pending => break,
            }
        }
        // The window bounds the ended turns.
        if let Err(error) = check_memory(self.feed.memory_usage().current_turn_bytes()) {
            self.reads.close(error);
        }
    }

    #[inline]
    fn on_event(&mut self, event: &ThreadEvent) {
        match event {
            ThreadEvent::Notification(notification) => self.on_notification(notification),
            ThreadEvent::Gap => {
                let state = self.feed.take_state();
                self.schedule_resync(Resync::Gap(state));
            }
            // It may be the end of a turn.
            ThreadEvent::Undecodable { message, .. } if message.method().starts_with("turn/") => {
                self.schedule_resync(Resync::History);
            }
            other => self.transcript.apply_event(other),
        }
    }

    #[inline]
    fn on_notification(&mut self, notification: &Notification) {
        self.transcript.apply(notification);
        self.may_exceed_window |= ending_of(notification).is_some();
        if self.transcript.needs_history() && !self.header.ephemeral {
            self.schedule_resync(Resync::History);
        }
        match HeaderUpdate::from_notification(notification) {
            Some(update) => {
                // Another model can have another context window.
                if let HeaderUpdate::Header(updated) = update
                    && updated.context_usage.is_none()
                    && updated.configuration != self.header.configuration
                {
                    self.request_check();
                }
                self.edit_header(|header| update.apply(header));
            }
            None if matches!(notification, Notification::ThreadDeleted(_)) => {
                let message = format!("thread {} was deleted", self.header.id);
                self.reads
                    .close(Error::received(ErrorKind::NotFound, message));
            }
            None => {}
        }
    }

    /// Ready with true when a read has ended or the connection has changed, and with false when an
    /// event has arrived or a read has started.
    pub(super) fn poll_progress(&mut self, cx: &mut Context<'_>) -> Poll<Result<bool>> {
        self.start_required_read()?;
        if let Poll::Ready(wakeup) = self.reads.poll_wakeup(cx) {
            return Poll::Ready(self.on_wakeup(wakeup).map(|_| true));
        }
        if self.reads.is_reading() {
            return Poll::Pending;
        }
        if self.feed.poll_ready(cx).is_pending() {
            if !self.needs_check() {
                return Poll::Pending;
            }
            ready!(self.reads.poll_deadline(cx, self.next_check));
            self.start_check();
        }
        Poll::Ready(Ok(false))
    }

    /// Ready with whether older items were added.
    pub(super) fn poll_load_older(&mut self, cx: &mut Context<'_>) -> Poll<Result<bool>> {
        loop {
            self.start_required_read()?;
            if !self.reads.is_reading() {
                let Some(cursor) = self.older.clone() else {
                    return Poll::Ready(Ok(false));
                };
                check_memory(Size::of(&mut self.transcript).bytes)?;
                self.reads
                    .start_read(read_older(self.thread.clone(), cursor));
            }
            match ready!(self.reads.poll_wakeup(cx)) {
                Wakeup::ReadFinished(Err(error)) => {
                    self.on_read_failed(error.clone())?;
                    return Poll::Ready(Err(error));
                }
                wakeup => {
                    if self.on_wakeup(wakeup)? {
                        return Poll::Ready(Ok(true));
                    }
                }
            }
        }
    }

    /// Returns whether older items were added.
    fn on_wakeup(&mut self, wakeup: Wakeup<Read>) -> Result<bool> {
        if let Wakeup::ReadFinished(result) = &wakeup {
            self.has_last_read_failed = result.is_err();
        }
        match wakeup {
            Wakeup::ReadFinished(Ok(read)) => match read {
                Read::Snapshot(snapshot) => self.apply_snapshot(*snapshot),
                Read::Older(page) => return Ok(self.apply_older(page.0, page.1)),
                Read::Turns(turns) => self.verify_turns(&turns),
                Read::Check(header, turns) => self.on_check_response(*header, turns.first()),
            },
            Wakeup::ReadFinished(Err(error)) => self.on_read_failed(error)?,
            // Without a subscription to report a gap, a check has to find what was missed.
            Wakeup::ConnectionChanged if !self.feed.is_subscribed() => self.request_check(),
            Wakeup::ConnectionChanged => {}
        }
        Ok(false)
    }

    fn on_read_failed(&mut self, error: Error) -> Result<()> {
        let is_required = self.pending_resync.is_some() || self.has_unverified_turns();
        match is_required || error.kind() == ErrorKind::NotFound {
            true => self.reads.on_required_read_failed(error),
            // A check is repeated by the next one, and `load_older` reports its own errors.
            false => Ok(()),
        }
    }

    fn schedule_resync(&mut self, reason: Resync) {
        if !matches!(reason, Resync::History) {
            self.transcript.mark_gap();
        }
        self.pending_resync = Some(reason);
    }

    /// Starts the pending resync, or else the verification of turns, unless a read is in progress.
    fn start_required_read(&mut self) -> Result<()> {
        self.reads.check_open()?;
        if self.reads.is_reading() {
            return Ok(());
        }
        if !self.may_miss_rollbacks() {
            self.transcript.mark_turns_verified();
        }
        if let Some(reason) = self.pending_resync.clone() {
            let window = self.window.limit();
            let bound = self
                .transcript
                .anchor()
                .map(|anchor| ReadBound { anchor, window });
            let resync = ThreadSnapshot::resync(self.thread.clone(), reason, bound);
            self.reads
                .start_read(async { Ok(Read::Snapshot(Box::new(resync.await?))) });
        } else if self.has_unverified_turns() {
            let turns = || self.transcript.unverified_turns();
            let oldest = turns().next().map(|it| Rank::of_turn(it.header()));
            let (thread, turn_count) = (self.thread.clone(), turns().count() + 1);
            self.reads.start_read(async move {
                Ok(Read::Turns(
                    read_last_turns(&thread, turn_count, oldest).await?,
                ))
            });
        }
        Ok(())
    }

    fn may_miss_rollbacks(&self) -> bool {
        self.thread.client().generation() == Generation::Subscribe && !self.header.ephemeral
    }

    fn has_unverified_turns(&self) -> bool {
        self.transcript.unverified_turns().next().is_some()
    }

    /// Schedules a resync unless every unverified turn is among `stored_turns`.
    fn verify_turns(&mut self, stored_turns: &[SessionTurn]) {
        let stored_ids: FxHashSet<_> = stored_turns.iter().map(|turn| &turn.id).collect();
        let is_verified =
            (self.transcript.unverified_turns()).all(|turn| stored_ids.contains(&turn.header().id));
        match is_verified {
            true => self.transcript.mark_turns_verified(),
            false => self.schedule_resync(Resync::History),
        }
    }

    /// Whether the thread can change, or has changed, without an event to report it.
    fn needs_check(&self) -> bool {
        let last_turn = self.transcript.turns().next_back();
        let awaits_end = last_turn.is_some_and(|turn| !turn.has_ended());
        let is_idle = !has_turn(&self.header.runtime);
        !self.header.ephemeral
            && self.is_connected()
            && (self.is_check_requested
                || !self.feed.is_subscribed()
                || is_idle && (awaits_end || self.may_miss_rollbacks()))
    }

    fn request_check(&mut self) {
        self.is_check_requested = true;
        self.next_check = Instant::now();
    }

    fn start_check(&mut self) {
        self.next_check = Instant::now() + POLL_INTERVAL;
        let thread = self.thread.clone();
        self.reads.start_read(async move {
            let read_turns = read_last_turns(&thread, 1, None);
            let (header, turns) = try_join(thread.refresh(), read_turns).await?;
            Ok(Read::Check(Box::new(header), turns))
        });
    }

    fn on_check_response(&mut self, header: SessionThread, last_turn: Option<&SessionTurn>) {
        let held = self.transcript.turns().next_back();
        let held = held.map(|it| (&it.header().id, it.has_ended()));
        let stored = last_turn.map(|it| (&it.id, it.status.is_terminal()));
        if held != stored || self.may_lack_items {
            self.schedule_resync(Resync::History);
        }
        self.is_check_requested = false;
        self.set_header(header);
    }

    fn apply_snapshot(&mut self, snapshot: ThreadSnapshot) {
        let ThreadSnapshot {
            feed,
            state,
            header,
            history,
        } = snapshot;
        if let Some(feed) = feed {
            self.feed = feed;
            // So that this feed is not replaced because of an unarchiving that preceded it.
            self.has_header_changed |= self.header.status != header.status;
            self.header.status = header.status.clone();
        }
        let last_turn = self.transcript.turns().next_back();
        let had_ended = last_turn.is_some_and(|it| it.has_ended());
        let has_turns = history.as_ref().is_some_and(|it| !it.0.turns.is_empty());
        self.may_lack_items = has_turns && !had_ended && !self.feed.is_subscribed();
        if let Some((history, older)) = history {
            let state = state.as_deref();
            let has_earlier_turns = self.transcript.reconcile(history, &header.runtime, state);
            if !has_earlier_turns || older.is_none() {
                self.older = older;
            }
        } else if let Some(state) = state {
            self.transcript.apply_state(&header.id, &state);
        }
        restore_questions(&self.thread, &self.transcript);
        self.may_exceed_window = true;
        self.pending_resync = None;
        self.set_header(header);
        if self.pending_resync.is_some() && !self.feed.is_subscribed() {
            self.reads.delay_next_read();
        }
    }

    /// Adds the part of `page` that precedes the transcript. Returns whether that has any items.
    fn apply_older(&mut self, mut page: HistorySnapshot, older: Option<HistoryCursor>) -> bool {
        if let Some(first) = self.transcript.items().next() {
            let first_turn = Rank::of_turn_with(first);
            let is_held = |it: &SessionTurn| self.transcript.turn(&it.id).is_some();
            page.turns
                .retain(|it| is_held(it) || !first_turn.precedes(Rank::of_turn(it)));
            page.items.retain(|it| !Rank::is_before(first, &it.item));
        }
        let mut items = page.items.iter().map(|row| &row.item);
        let has_added = items.any(|it| self.transcript.entry(&it.turn_id, &it.id).is_none());
        self.transcript.apply_turns(&page.turns);
        self.transcript.apply_items(page.items);
        self.older = older;
        if has_added {
            self.window.on_older_loaded(&mut self.transcript);
        }
        has_added
    }

    fn set_header(&mut self, header: SessionThread) {
        self.transcript.apply_header(&header);
        self.edit_header(|it| *it = header);
    }

    fn edit_header(&mut self, edit: impl FnOnce(&mut SessionThread)) {
        let previous = self.header.clone();
        edit(&mut self.header);
        self.has_header_changed |= self.header != previous;
        // Archiving may have closed the feed.
        let lacks_feed = previous.status == ThreadStatus::Archived || !self.feed.is_subscribed();
        if lacks_feed && self.header.status != ThreadStatus::Archived {
            self.schedule_resync(Resync::Feed);
        }
    }
}

fn check_memory(bytes: usize) -> Result<()> {
    MemoryUsage::check_bytes(bytes, "the view")
}

async fn read_older(thread: Thread, cursor: HistoryCursor) -> Result<Read> {
    let page = match cursor.read(&thread, None).await {
        // A server that was replaced meanwhile may not accept the cursor.
        Err(error) if error.has_code(ErrorCode::INVALID_PARAMS) => {
            HistoryCursor::new(&thread).read(&thread, None).await
        }
        page => page,
    };
    Ok(Read::Older(Box::new(page?)))
}

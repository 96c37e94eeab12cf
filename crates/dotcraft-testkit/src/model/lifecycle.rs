//! What is done to a thread that exists: rename, pause, archive, roll back, delete.

use dotcraft_wire::{methods::*, *};

use super::{call::Call, headers::HeaderView};
use crate::{
    Message,
    rejection::{Outcome, Rejection, ensure, non_blank, required},
    state::ServerState,
};

const MAX_TITLE_LENGTH: usize = 36;

impl ServerState {
    pub(super) fn rename_thread(
        &mut self,
        call: Call<ThreadRename>,
        params: ThreadRenameParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let name = required(non_blank(&params.display_name), "displayName")?;
        self.set_name(&id, name)?;
        self.reply(call, &RpcEmpty::default())
    }

    fn set_name(&mut self, id: &ThreadId, name: &str) -> Outcome {
        let header = &mut self.thread_mut(id)?.header;
        if header.display_name.replace(name.to_owned()).as_deref() != Some(name) {
            self.listing = None;
            let renamed = ThreadRenamedNotification::default()
                .with_thread_id(id)
                .with_display_name(name);
            self.announce(id, &Message::notification::<ThreadRenamed>(&renamed));
        }
        Ok(())
    }

    /// Names a thread that has no name after `input`, and then gives it the generated title.
    pub(super) fn generate_title(&mut self, id: &ThreadId, input: &str) -> Outcome {
        if non_blank(&self.thread(id)?.header.display_name).is_some() || input.trim().is_empty() {
            return Ok(());
        }
        let characters = input
            .split_whitespace()
            .flat_map(|word| [' '].into_iter().chain(word.chars()));
        let title: String = characters.skip(1).take(MAX_TITLE_LENGTH).collect();
        self.set_name(id, &title)?;
        self.generated_title
            .clone()
            .map_or(Ok(()), |title| self.set_name(id, &title))
    }

    pub(super) fn set_status(&mut self, id: &ThreadId, status: ThreadStatus) -> Outcome {
        let release = self.release;
        let header = &mut self.thread_mut(id)?.header;
        if header.status != status {
            let previous = std::mem::replace(&mut header.status, status);
            let notification = release.status_changed(header, previous);
            self.listing = None;
            self.announce(id, &notification);
        }
        Ok(())
    }

    /// A thread with its sub-agents, whose threads are managed only through it.
    fn family(&self, id: Option<ThreadId>) -> Outcome<Vec<ThreadId>> {
        let id = required(id, "threadId")?;
        ensure(
            self.thread(&id)?.parent().is_none(),
            "A sub-agent's thread is managed through its parent.",
        )?;
        Ok(self.with_descendants(&id))
    }

    pub(super) fn pause_thread(
        &mut self,
        call: Call<ThreadPause>,
        params: ThreadPauseParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        if self.thread(&id)?.header.status == ThreadStatus::Archived {
            return Err(Rejection::thread_not_active("The thread is archived."));
        }
        self.set_status(&id, ThreadStatus::Paused)?;
        self.reply(call, &RpcEmpty::default())
    }

    pub(super) fn archive_thread(
        &mut self,
        call: Call<ThreadArchive>,
        params: ThreadArchiveParams,
    ) -> Outcome {
        for id in &self.family(params.thread_id)? {
            if self.rules().archiving_interrupts {
                self.cancel_running_turn(id, "The thread was archived");
            }
            let rules = self.rules();
            self.thread_mut(id)?.tools.on_archive(rules);
            self.set_status(id, ThreadStatus::Archived)?;
        }
        self.reply(call, &RpcEmpty::default())
    }

    pub(super) fn unarchive_thread(
        &mut self,
        call: Call<ThreadUnarchive>,
        params: ThreadUnarchiveParams,
    ) -> Outcome {
        for id in &self.family(params.thread_id)? {
            self.set_status(id, ThreadStatus::Active)?;
        }
        self.reply(call, &RpcEmpty::default())
    }

    pub(super) fn delete_thread(
        &mut self,
        call: Call<ThreadDelete>,
        params: ThreadDeleteParams,
    ) -> Outcome {
        if let Some(id) = &params.thread_id
            && self.rules().repeated_delete_is_not_found
        {
            self.read_stored_thread(id)?;
        }
        for id in self.family(params.thread_id)?.iter().rev() {
            self.cancel_running_turn(id, "The thread was deleted");
            let deleted = ThreadDeletedNotification::new(id);
            let excluded = (!self.rules().notifies_deleting_client).then_some(call.client);
            self.announce_except(
                id,
                &Message::notification::<ThreadDeleted>(&deleted),
                excluded,
            );
            self.threads.remove(id);
            self.deleted_threads.insert(id.clone());
            self.channels.remove(id);
        }
        self.listing = None;
        self.reply(call, &RpcEmpty::default())
    }

    pub(super) fn roll_back(
        &mut self,
        call: Call<ThreadRollback>,
        params: ThreadRollbackParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let count = params
            .num_turns
            .and_then(|count| usize::try_from(count).ok())
            .unwrap_or(0);
        ensure(count >= 1, "'numTurns' must be at least 1.")?;
        let thread = self.thread_mut(&id)?;
        if thread.header.status == ThreadStatus::Archived {
            return Err(Rejection::internal(
                "An archived thread cannot be rolled back.",
            ));
        }
        thread.check_idle()?;
        let kept = thread.turns.len().checked_sub(count);
        let kept = kept.ok_or_else(|| Rejection::internal("The thread has fewer turns."))?;
        thread.turns.truncate(kept);
        self.touch(&id);
        self.refresh_runtime(&id);
        self.clear_removed_unread_turn(&id);
        let header = self.get_header(&id, HeaderView::Opened)?;
        let result = ThreadRollbackResponse::default().with_thread(header);
        if self.release.has_method(ThreadRolledBack::NAME) {
            let notice = ThreadRolledBackNotification::new(&id);
            self.announce_except(
                &id,
                &Message::notification::<ThreadRolledBack>(&notice),
                Some(call.client),
            );
        }
        self.reply(call, &result)
    }
}

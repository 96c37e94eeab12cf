//! The parts of a turn's input, as the server gets them.

use dotcraft_client::{ErrorKind, Input, input::IntoInput};
use dotcraft_testkit::Release;
use dotcraft_wire::{methods::*, *};
use serde_json::{Value, from_value, json};

use super::{assert_refused, assert_unsupported};
use crate::world::World;

/// Runs a turn, and returns the parts that the server has kept of its input.
async fn delivered(world: &World, input: impl IntoInput) -> Value {
    let result = world.thread().await.run(input).await.unwrap();
    json!(result.items()[0].user_message().unwrap().native_input_parts)
}

scenarios! {
    async fn every_common_part_arrives_in_order(world: World) {
        let input = [
            Input::text("Review this."),
            Input::file("src/应用 main.rs"),
            Input::image("image/png", b"\x89PNG\xff"),
            Input::local_image("shots/one.png"),
            Input::skill("review"),
        ];

        assert_eq!(delivered(&world, input).await, json!([
            { "type": "text", "text": "Review this." },
            { "type": "fileRef", "path": "src/应用 main.rs", "displayPath": "src/应用 main.rs" },
            { "type": "image", "url": "data:image/png;base64,iVBOR/8=" },
            { "type": "localImage", "path": "shots/one.png" },
            { "type": "skillRef", "name": "review" },
        ]));
    }

    async fn plain_text_is_never_parsed(world: World) {
        for text in ["/new now", "$review", " @src/main.rs\r\n\"next\"\u{2028}"] {
            assert_eq!(delivered(&world, text).await, json!([{ "type": "text", "text": text }]));
        }
    }

    async fn stray_spaces_in_names_and_image_data_make_no_difference(world: World) {
        let untidy = [
            Input::skill(" review\n"),
            Input::image(" IMAGE/PNG ", b"\x89PNG\xff"),
            Input::image_data_url(" data:image/png;base64,iVBO\r\nR/8=\n"),
        ];
        let image = Input::image("image/png", b"\x89PNG\xff");
        let clean = [Input::skill("review"), image.clone(), image];

        assert_eq!(delivered(&world, untidy).await, delivered(&world, clean).await);
    }

    async fn a_part_that_the_release_would_drop_is_unsupported(world: World) {
        let pasted = json!({ "id": "c1", "kind": "pastedText", "path": "/log", "fileName": "log", "preview": "A log." });
        let command = (
            Input::command("deploy", "to staging"),
            json!({ "type": "commandRef", "name": "deploy", "argsText": "to staging" }),
        );
        let context = (
            Input::context(from_value(pasted.clone()).unwrap()),
            json!({ "type": "contextRef", "context": pasted }),
        );
        let (takes_commands, takes_context) = (!world.since(Release::V0_12_0), world.since(Release::V0_9_9));

        for ((part, sent), is_taken) in [(command, takes_commands), (context, takes_context)] {
            if is_taken {
                assert_eq!(delivered(&world, part).await, json!([sent]));
                continue;
            }
            let (thread, mixed) = (world.thread().await, [Input::text("See:"), part]);
            let kind = sent["type"].as_str().unwrap();
            assert_unsupported(thread.run(mixed.clone()).await, kind);
            assert_unsupported(thread.enqueue(mixed).await, kind);
        }
    }

    async fn a_part_that_the_server_would_reject_or_drop_is_refused_before_sending(world: World) {
        let thread = world.thread().await;

        for (part, cause) in [
            (Input::image_data_url("https://example.invalid/cat.png"), "not a data URL"),
            (Input::image_data_url("data:image/png,raw"), "base64"),
            (Input::image("text/plain", "words"), "media type"),
            (Input::image("image/png", []), "is empty"),
            (Input::text(" \n"), "is blank"),
            (Input::file(""), "no path"),
            (Input::local_image(" "), "no path"),
            (Input::skill(""), "no name"),
            (InputPart::new(InputKind::ContextRef).into(), "no context"),
        ] {
            let input = [Input::text("See:"), part];
            assert_refused(thread.run(input.clone()).await, ErrorKind::InvalidInput, cause);
            assert_refused(thread.enqueue(input).await, ErrorKind::InvalidInput, "part 2");
        }
        assert_eq!(world.fake.received::<TurnStart>(), []);
        assert_eq!(world.fake.received::<TurnEnqueue>(), []);
    }

    async fn a_run_without_input_continues_from_0_9(world: World) {
        let thread = world.thread().await;
        thread.run("Begin.").await.unwrap();

        let continued = thread.run(Vec::<Input>::new()).await;

        match world.since(Release::V0_9_9) {
            true => assert_eq!(*continued.unwrap().status(), TurnStatus::Completed),
            false => assert_unsupported(continued, "without input"),
        }
    }
}

scenarios! { on [v0_14_memory ..]
    async fn an_image_over_64_mib_is_refused_before_sending(world: World) {
        let url = format!("data:image/png;base64,{}", "A".repeat((64 << 20) / 3 * 4 + 4));
        let image = InputPart::new(InputKind::Image).with_url(url);

        assert_refused(world.thread().await.run(image).await, ErrorKind::InvalidInput, "64 MiB");
    }
}

scenarios! {
    on [v0_12_memory v0_14_memory v0_28_memory]

    async fn a_path_that_is_not_unicode_is_refused(world: World) {
        #[cfg(unix)]
        let path: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(vec![b'a', 0xFF]);
        #[cfg(windows)]
        let path: std::ffi::OsString = std::os::windows::ffi::OsStringExt::from_wide(&[97, 0xD800]);
        let thread = world.thread().await;
        let threads = thread.client().threads();

        for error in [
            thread.run(Input::file(&path)).await.unwrap_err(),
            thread.run(Input::local_image(&path)).await.unwrap_err(),
            threads.start().cwd(&path).await.unwrap_err(),
            threads.resume(thread.id()).workspace_roots([&path]).await.unwrap_err(),
            thread.fork().cwd(&path).await.unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::InvalidInput);
            assert!(format!("{error:#}").contains("Unicode"), "{error}");
        }
    }
}

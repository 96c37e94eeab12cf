//! What only Windows has.

use std::fs;

use dotcraft_client::wire::methods;
use dotcraft_testkit::Turn;
use tokio::io::AsyncReadExt;

use crate::world::{World, parse_json_lines};

trials! {
    [Stdio] {
        killing_the_program_kills_its_server,
    }
    [Hub] {
        a_verbatim_path_is_sent_as_a_plain_one,
    }
}

async fn killing_the_program_kills_its_server(world: &World) {
    world.fake.script(Turn::new().stream("Working").hang());
    let mut command = world.command(&["run", "go"]);
    let mut child = command.env("RELAY_IGNORES_EOF", "1").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_u8().await.unwrap();
    let connection = world.fake.connection().await;

    child.kill().await.unwrap();

    connection.closed().await;
}

async fn a_verbatim_path_is_sent_as_a_plain_one(world: &World) {
    let file = fs::canonicalize(world.write("notes", "")).unwrap();
    let [file, directory] = [&file, file.parent().unwrap()].map(|it| it.to_str().unwrap());
    let plain = |path: &str| path.strip_prefix(r"\\?\").unwrap().to_owned();

    let args = ["run", "go", "--workspace", directory, "--file", file];
    world.ctl(&args).await.ok();

    let servers = json_lines(world.ctl(&["hub", "list", "--json"]).await.ok());
    assert_eq!(servers[0]["workspacePath"], plain(directory));
    let input = &world.fake.received::<methods::TurnStart>()[0].input;
    assert_eq!(input[1].path, Some(plain(file)));
}

//! Joins its standard streams to a loopback port. A test thus gets a real child and real pipes,
//! and still scripts the fake in its own process.

use std::{
    env,
    io::{self, Read, Write},
    net::{Ipv4Addr, Shutdown, TcpStream},
    thread,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let port: u16 = env::args()
        .nth(1)
        .ok_or("usage: stdio-relay PORT")?
        .parse()?;
    let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    socket.set_nodelay(true)?;
    let upstream = socket.try_clone()?;
    thread::spawn(move || {
        relay(io::stdin(), &upstream).and_then(|()| upstream.shutdown(Shutdown::Write))
    });
    Ok(relay(&socket, io::stdout())?)
}

/// Unlike `io::copy`, this passes on a partial line at once.
fn relay(mut from: impl Read, mut to: impl Write) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    while let read @ 1.. = from.read(&mut buffer)? {
        to.write_all(&buffer[..read])?;
        to.flush()?;
    }
    Ok(())
}

//! A child process that takes the steps in its arguments, alike on every system.
//!
//! | Step | What it does |
//! |---|---|
//! | `out TEXT`, `err TEXT` | Writes to standard output or error. |
//! | `times COUNT` | Has the next write repeated. |
//! | `read`, `peek`, `drain` | Reads a line, the start of one, or all of standard input. |
//! | `create PATH` | Creates a file. |
//! | `start PORT` | Starts a child that shares its pipes and takes the step `hold PORT`. |
//! | `start-apart PORT` | The same, in another process group. Only on Unix. |
//! | `hold PORT` | Connects to a loopback port, and waits until the other side hangs up. |
//! | `wait` | Waits for its children. |
//! | `exit CODE` | Exits. |

use std::{
    env,
    error::Error,
    fs::File,
    io::{self, BufRead, Write},
    mem,
    net::{Ipv4Addr, TcpStream},
    process::{self, Command},
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = env::args().skip(1);
    let mut stdin = io::stdin().lock();
    let (mut times, mut children) = (1, Vec::new());
    while let Some(step) = words.next() {
        let mut operand = || words.next().ok_or(format!("`{step}` needs an operand"));
        match step.as_str() {
            "out" => write(io::stdout(), &operand()?, mem::replace(&mut times, 1))?,
            "err" => write(io::stderr(), &operand()?, mem::replace(&mut times, 1))?,
            "times" => times = operand()?.parse()?,
            "read" => _ = stdin.skip_until(b'\n')?,
            "peek" => _ = stdin.fill_buf()?,
            "drain" => _ = io::copy(&mut stdin, &mut io::sink())?,
            "create" => _ = File::create(operand()?)?,
            "start" => children.push(holder(&operand()?)?.spawn()?),
            #[cfg(unix)]
            "start-apart" => {
                use std::os::unix::process::CommandExt;
                children.push(holder(&operand()?)?.process_group(0).spawn()?);
            }
            "hold" => {
                let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, operand()?.parse()?))?;
                io::copy(&mut socket, &mut io::sink())?;
            }
            "wait" => {
                for child in &mut children {
                    child.wait()?;
                }
            }
            "exit" => process::exit(operand()?.parse()?),
            _ => return Err(format!("`{step}` is no step").into()),
        }
    }
    Ok(())
}

fn write(mut stream: impl Write, text: &str, times: usize) -> io::Result<()> {
    stream.write_all(text.repeat(times).as_bytes())?;
    stream.flush()
}

fn holder(port: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["hold", port]);
    Ok(command)
}

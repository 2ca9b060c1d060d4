//! `trial-load TURNCHART [PERCENT]` starts that command's hosts, loads them, and prints one JSON
//! figure a line. With PERCENT, the largest runs are cut to that share. It needs Linux.

use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::sleep_until;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use turnchart_trials::{Client, Data, Server, endless_merels, postgres_processes};

const WARM: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(8);
/// Linux counts CPU time in hundredths of a second.
const TICKS_PER_S: f64 = 100.0;

/// Two sockets, and the `rev` of their frames.
type Table = ([std::net::TcpStream; 2], u64);

#[derive(Deserialize)]
struct Told {
    frame: Option<Frame>,
    ok: Option<bool>,
}

#[derive(Deserialize)]
struct Frame {
    rev: u64,
    ply: usize,
}

fn print(name: &str, value: f64) {
    println!("{}", json!({ "name": name, "value": value }));
}

fn cpu_s(pids: &[u32]) -> f64 {
    let ticks = |pid: &u32| {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        let fields = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        Some(fields.flat_map(str::parse::<f64>).sum::<f64>())
    };
    pids.iter().filter_map(ticks).sum::<f64>() / TICKS_PER_S
}

fn resident_kib(servers: &[Server]) -> f64 {
    let kib = |server: &Server| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    servers.iter().map(|server| kib(server).expect("a live server")).sum()
}

/// With two servers, each table has a player on each.
fn open(servers: &[Server], count: usize) -> Vec<Table> {
    let one = |_| {
        let tokens = ["Ada", "Ben"].map(|name| servers[0].player(name));
        let new =
            json!({ "game": "merels", "seats": ["me", "open"], "options": { "draws": "off" } });
        let table = servers[0].open(&tokens[0], new);
        assert_eq!(servers[0].join(&table, &tokens[1])["seat"], 1);
        let clients = [0, 1].map(|seat| {
            let port = servers[seat % servers.len()].port;
            Client::greet(port, &table, json!({ "token": tokens[seat] })).expect("a socket")
        });
        let rev = clients[0].frame["rev"].as_u64().expect("a frame");
        (clients.map(|client| client.socket.into_inner()), rev)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..10).map(|_| scope.spawn(|| (0..count / 10).map(one).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("tables")).collect()
    })
}

async fn hear(socket: &mut WebSocketStream<TcpStream>) -> Told {
    loop {
        if let Message::Text(text) = socket.next().await.expect("a message").expect("a socket") {
            return serde_json::from_str(&text).expect("JSON");
        }
    }
}

/// Gives each measured move's time: from when it was due until the opponent has its frame.
async fn play(table: Table, start: Instant, mut due: Instant, pause: Duration) -> Vec<Duration> {
    let ((streams, mut rev), mut sockets, mut times) = (table, Vec::new(), Vec::new());
    for stream in streams {
        let stream = stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream));
        let (stream, config) = (stream.expect("a stream"), WebSocketConfig::default());
        let config = Some(config.read_buffer_size(2_048));
        sockets.push(WebSocketStream::from_raw_socket(stream, Role::Client, config).await);
    }
    for ply in 0.. {
        if due >= start + WARM + MEASURED {
            break;
        }
        if due > Instant::now() {
            sleep_until(due.into()).await;
        }
        let request = format!(r#"{{"id":"{ply}","rev":{rev},"play":"{}"}}"#, endless_merels(ply));
        sockets[ply % 2].send(Message::text(request)).await.expect("a socket");
        let frame = hear(&mut sockets[1 - ply % 2]).await.frame.expect("a frame");
        times.extend((due >= start + WARM).then(|| due.elapsed()));
        hear(&mut sockets[ply % 2]).await;
        assert_eq!((hear(&mut sockets[ply % 2]).await.ok, frame.ply), (Some(true), ply + 1));
        (rev, due) = (frame.rev, if pause.is_zero() { Instant::now() } else { due + pause });
    }
    // A socket that closed now would be work for the server while others are still measured.
    sleep_until((start + WARM + MEASURED + Duration::from_secs(1)).into()).await;
    times
}

/// With no `rate`, each move is answered at once.
fn run(name: &str, program: &Path, (data, count): (Data, usize), tables: usize, rate: Option<f64>) {
    let start = |_| Server::start(program, &data, &["--no-rate-limits"]);
    let servers: Vec<Server> = (0..count).map(start).collect();
    // These stay idle, and keep what is paid once out of the figure for a table.
    let (_first, empty) = (open(&servers, 20), resident_kib(&servers));
    let tables = open(&servers, tables);
    print(
        &format!("{name}_idle_table_kib"),
        (resident_kib(&servers) - empty) / tables.len() as f64,
    );

    let own: Vec<u32> = servers.iter().map(Server::pid).collect();
    let database = if count > 1 { postgres_processes() } else { Vec::new() };
    let gap = rate.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(1.0 / rate));
    let pause = gap * tables.len() as u32;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let (mut times, [before, after]) = runtime.expect("a runtime").block_on(async {
        let start = Instant::now() + Duration::from_millis(500);
        let spawn = |(table, at)| tokio::spawn(play(table, start, start + gap * at, pause));
        let playing: Vec<_> = tables.into_iter().zip(0..).map(spawn).collect();
        let mut cpu = [(0.0, 0.0); 2];
        for (reading, at) in cpu.iter_mut().zip([WARM, WARM + MEASURED]) {
            sleep_until((start + at).into()).await;
            *reading = (cpu_s(&own), cpu_s(&database));
        }
        let all = tokio::time::timeout(Duration::from_secs(60), join_all(playing)).await;
        let all = all.expect("every move is answered").into_iter();
        (all.flat_map(|times| times.expect("no move is lost")).collect::<Vec<_>>(), cpu)
    });
    times.sort();
    let moves = times.len() as f64;
    print(&format!("{name}_moves_per_s"), moves / MEASURED.as_secs_f64());
    print(&format!("{name}_moves_per_cpu_s"), moves / (after.0 - before.0));
    if !database.is_empty() {
        print(&format!("{name}_database_moves_per_cpu_s"), moves / (after.1 - before.1));
    }
    for percent in [50, 99] {
        let ms = times[times.len() * percent / 100].as_secs_f64() * 1e3;
        print(&format!("{name}_p{percent}_ms"), ms);
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let program = arguments.next().expect("the path of `turnchart`");
    let percent = arguments.next().map_or(100, |text| text.parse().expect("a percentage"));
    let (program, percent) = (Path::new(&program), usize::clamp(percent, 1, 100));
    rlimit::increase_nofile_limit(u64::MAX).expect("enough open files");
    let databases = [("sqlite", Data::sqlite as fn() -> Data, 1), ("postgres", Data::postgres, 2)];
    for (name, data, servers) in databases {
        run(&format!("host_{name}"), program, (data(), servers), 200, None);
        let (tables, rate) = (50 * percent, Some(10.0 * percent as f64));
        run(&format!("host_{name}_{tables}_tables"), program, (data(), servers), tables, rate);
    }
}

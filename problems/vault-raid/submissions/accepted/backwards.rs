// Works backwards from the positions in which Santa, to move, has a lone elf.
use std::io::{read_to_string, stdin};

const N: usize = 100;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut graph = vec![Vec::new(); N];
    let mut won: Vec<_> = (0..N).map(|v| (v, v)).collect();
    for _ in 0..next() {
        let (u, v) = (next(), next());
        graph[u].push(v);
        graph[v].push(u);
        won.extend([(u, v), (v, u)]);
    }
    let elves: Vec<_> = (0..next()).map(|_| next()).collect();
    let start = next();

    let mut exits: Vec<_> = graph.iter().map(|around| [around.len(); N]).collect();
    let mut seen = [[false; N]; N];
    while let Some((elf, santa)) = won.pop() {
        if std::mem::replace(&mut seen[elf][santa], true) {
            continue;
        }
        for &from in &graph[elf] {
            exits[from][santa] -= 1;
            if exits[from][santa] == 0 {
                won.extend(graph[santa].iter().map(|&s| (from, s)));
            }
        }
    }
    let caught = elves.iter().any(|&elf| exits[elf][start] == 0);
    println!("{}", if caught { elves.len() } else { 0 });
}

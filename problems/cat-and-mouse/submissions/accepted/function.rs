// Looks one more round ahead until that changes nothing. Gains are the mouse's.
impl Solution {
    pub fn cat_mouse_game(graph: Vec<Vec<i32>>) -> i32 {
        let n = graph.len();
        let around = |u: usize| graph[u].iter().map(|&v| v as usize);
        let table = |gain: &dyn Fn(usize, usize) -> Option<i32>| -> Vec<Vec<i32>> {
            let cell = |m, c| match m {
                0 => 1,
                _ if m == c => -1,
                _ => gain(m, c).unwrap_or(0),
            };
            (0..n).map(|m| (0..n).map(|c| cell(m, c)).collect()).collect()
        };
        let mut mouse_to_move = table(&|_, _| None);
        loop {
            let cat_to_move = table(&|m, c| around(c).filter(|&to| to != 0).map(|to| mouse_to_move[m][to]).min());
            let next = table(&|m, c| around(m).map(|to| cat_to_move[to][c]).max());
            if next == mouse_to_move {
                return next[1][2].rem_euclid(3);
            }
            mouse_to_move = next;
        }
    }
}

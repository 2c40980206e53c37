use super::*;

#[test]
fn a_stopped_search_resumes_where_it_was() {
    let puzzle = include_str!("../../../puzzles/hard-25x25.txt").parse().unwrap();
    let at_once = Search::new(&puzzle, 0).next_solution(Budget::default());
    let mut search = Search::new(&puzzle, 0);
    let slices = (1..).map(|slice| {
        search.next_solution(Budget { conflicts: Some(64 * slice), ..Budget::default() })
    });
    let (stops, in_slices) = slices.enumerate().find(|(_, found)| found.is_ok()).unwrap();
    assert!(stops > 0);
    assert_eq!(in_slices, at_once);
}

//! Lists of edges whose nodes or columns could be taken for something else.
#![cfg(feature = "path")]

use gridwise_formats::Labels;
use gridwise_formats::path::{EdgeList, EdgeOptions};

/// The edges of a list whose lines are split by `/`, as `a-b=1 b>c=2`, or else its error.
fn read_with(lines: &str, options: &EdgeOptions) -> String {
    let list = match EdgeList::parse(&lines.replace('/', "\n"), options) {
        Ok(list) => list,
        Err(error) => return error.to_string(),
    };
    let edges = list.edges().iter().map(|edge| {
        let [from, to] = [edge.from, edge.to].map(|node| &list.names()[node.index()]);
        format!("{from}{}{to}={}", if edge.one_way { '>' } else { '-' }, edge.cost)
    });
    edges.collect::<Vec<_>>().join(" ")
}

fn read(lines: &str) -> String {
    read_with(lines, &EdgeOptions::default())
}

#[test]
fn nodes_may_have_the_names_of_headings() {
    for (lines, edges) in [
        ("a b/b c/start end/end a", "a-b=1 b-c=1 start-end=1 end-a=1"),
        ("a start/start to", "a-start=1 start-to=1"),
        ("start -> end/start a", "start>end=1 start-a=1"),
        ("start end 3/a b", "start-end=3 a-b=1"),
        ("from,to,cost/start,to,2/source,target,3", "start-to=2 source-target=3"),
        ("from,to/a,to/start,end", "a-to=1 start-end=1"),
        ("Roads/source,target/a,b", "a-b=1"),
        ("Road network/from to cost/a b 2", "a-b=2"),
    ] {
        assert_eq!(read(lines), edges, "{lines}");
    }
}

#[test]
fn a_row_that_may_be_headings_or_an_edge_is_asked_about() {
    let labelled = |labels| EdgeOptions { labels: Some(labels), ..EdgeOptions::default() };
    for (lines, line, with_none, with_columns) in [
        ("start end/start a", "line 1", "start-end=1 start-a=1", "start-a=1"),
        ("source,target/a,target", "line 1", "source-target=1 a-target=1", "a-target=1"),
        ("x y/start end/a b", "line 2", "x-y=1 start-end=1 a-b=1", "a-b=1"),
    ] {
        assert!(read(lines).contains(line), "{lines}: {}", read(lines));
        assert_eq!(read_with(lines, &labelled(Labels::None)), with_none);
        assert_eq!(read_with(lines, &labelled(Labels::Columns)), with_columns);
    }
    assert_eq!(read_with("u,v,w/a,b,2", &labelled(Labels::Columns)), "a-b=2");
}

#[test]
fn a_column_of_numbers_is_the_costs() {
    for (lines, edges) in [
        ("from,to,km,road/a,b,10,A1/b,c,5,A2", "a-b=10 b-c=5"),
        ("minutes;from;to/2,5;a;b", "a-b=2.5"),
        (",source,target,km/0,a,b,7", "a-b=7"),
        ("from,to,id/a,b,7", "a-b=1"),
        ("from,to,road/a,b,A1", "a-b=1"),
        ("from,to,distance,cost/a,b,9,2", "a-b=2"),
        ("from,to,lanes,length/a,b,9,2", "a-b=2"),
        ("from,to,oneway/a,b,1/b,c,0", "a>b=1 b-c=1"),
        ("Source,Target,Type,Id,Weight/a,b,Directed,0,2/b,c,Undirected,1,3", "a>b=2 b-c=3"),
    ] {
        assert_eq!(read(lines), edges, "{lines}");
    }
    let list = EdgeList::parse("from,to,lanes,length\na,b,9,2", &EdgeOptions::default()).unwrap();
    assert_eq!(
        list.warning().unwrap().text,
        "the costs are those of the column `length`, not of `lanes`"
    );
}

#[test]
fn numbers_that_cannot_be_placed_are_refused() {
    for (lines, words) in [
        ("from,to,km,minutes/a,b,10,7", "`km`, `minutes`"),
        ("from,to,length,weight/a,b,10,7", "`length`, `weight`"),
        ("from,to,road,far/a,b,A1,10 km", "`10 km` is not a cost"),
        ("from,to,km,road/a,b,,A1/b,c,3,A2", "line 2"),
        ("from,to/a,b,3", "3 fields"),
        ("a b 1 2", "4 fields"),
    ] {
        assert!(read(lines).contains(words), "{lines}: {}", read(lines));
    }
    let chosen = |name: &str| {
        let options = EdgeOptions { cost_column: Some(name.into()), ..EdgeOptions::default() };
        read_with("from,to,km,minutes/a,b,10,7", &options)
    };
    assert_eq!([chosen("Minutes"), chosen("none")], ["a-b=7", "a-b=1"]);
    assert!(chosen("miles").contains("no column `miles`"));
}

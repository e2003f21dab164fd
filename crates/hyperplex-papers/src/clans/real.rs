//! The real duplexes: Table S1, and Figs. 2(a), 3, 4, 6, S1 and S3 to S10.

use super::data::RealDuplex;
use super::panels::{CLUSTERS, Line, both_sides, by_level, difference, joint_angles, nearest, tidy};
use super::published::PublishedRow;
use super::{MapSource, Paper};
use hyperplex::commands::{
    ClanVerdict, ClusterCurves, Comparison, Controls, Curves, Effect, NullOrder, Pair, PairJob, Section,
    Verdicts,
};
use hyperplex::correlation::{ClanTree, Ring, pearson};
use hyperplex::embed::Method;
use hyperplex::statistics::{Estimate, mean};
use hyperplex::table::Table;
use hyperplex::{Labelled, Multiplex, Muted, Result};

/// A row of Table S1, computed in one way.
struct Row {
    published: PublishedRow,
    way: &'static str,
    nodes: usize,
    duplex: Multiplex,
    found: Comparison,
    /// R if the null is attacked in the original's order.
    in_original_order: Effect,
    verdicts: Option<Verdicts>,
    controls: Option<Controls>,
}

/// Adds the panels of the real duplexes, and returns their lines for Fig. 2(a).
pub(super) fn duplexes(paper: &mut Paper, data: &[RealDuplex], ways: &[MapSource]) -> Result<Vec<Line>> {
    if data.is_empty() {
        return Ok(Vec::new());
    }
    let mut tables: Vec<Vec<Row>> = Vec::new();
    for &way in ways {
        let usable = data.iter().filter(|row| way != MapSource::Supplied || row.duplex.has_maps());
        tables.push(usable.map(|duplex| measure(paper, duplex, way)).collect::<Result<_>>()?);
    }
    table_s1(paper, &tables);
    supplement(paper, &tables[0]);
    let named = |id: &str| tables[0].iter().find(|row| row.published.id == id);
    if let Some(row) = named("I12") {
        internet_clans(paper, row)?;
        internet_curves(paper, &row.found.curves);
    }
    let shown = ["A48", "I12"].into_iter().filter_map(named);
    Ok(shown.flat_map(|row| by_level(row.published.id, &row.found.curves.spectrum.nmi)).collect())
}

fn measure(paper: &Paper, RealDuplex { published, duplex }: &RealDuplex, way: MapSource) -> Result<Row> {
    let mut options = paper.options.clone();
    let (way, duplex) = match way {
        MapSource::Supplied => ("supplied", duplex.clone()),
        MapSource::Anneal => ("anneal", duplex.without_maps()),
        MapSource::Mercator => {
            options.embed.method = Method::Mercator;
            ("mercator", duplex.without_maps())
        }
    };
    let component = duplex.largest_mutual_component(paper.seed);
    let label = format!("{}, {way}: ", published.id);
    options.sections.extend([Section::Verdict, Section::Controls]);
    let job = PairJob::new(component, &options, paper.seed)?;
    let (Pair { duplex, comparison, verdicts, controls, .. }, in_original_order) =
        job.run_with_robustness(NullOrder::Original, &Labelled(label, paper.progress))?;
    let found = comparison.expect("the section that was asked for");
    Ok(Row {
        published: *published,
        way,
        nodes: duplex.node_count(),
        duplex,
        found,
        in_original_order,
        verdicts,
        controls,
    })
}

fn table_s1(paper: &mut Paper, tables: &[Vec<Row>]) {
    let rows = || tables.iter().flatten();
    let start = Table::new()
        .with("maps", rows().map(|row| row.way))
        .with("network", rows().map(|row| row.published.id))
        .with("nodes", rows().map(|row| row.nodes));
    let figure = start
        .clone()
        .with("m", rows().map(|row| row.found.m.value))
        .with("robustness", rows().map(|row| row.found.robustness.value))
        .with("paper_m", rows().map(|row| row.published.m))
        .with("paper_robustness", rows().map(|row| row.published.robustness));
    paper.add("fig6", figure);

    let table = start
        .with("edges_a", rows().map(|row| row.duplex.layers()[0].edges().len()))
        .with("edges_b", rows().map(|row| row.duplex.layers()[1].edges().len()))
        .with("paper_nodes", rows().map(|row| row.published.nodes))
        .with("paper_edges_a", rows().map(|row| row.published.edges[0]))
        .with("paper_edges_b", rows().map(|row| row.published.edges[1]))
        .with("nmi", rows().map(|row| row.found.nmi.value))
        .with("null_nmi", rows().map(|row| row.found.null.nmi))
        .with("paper_m", rows().map(|row| row.published.m));
    let table = Effect::columns(table, "m", rows().map(|row| Some(row.found.m)))
        .with("paper_robustness", rows().map(|row| row.published.robustness));
    let table = Effect::columns(table, "robustness", rows().map(|row| Some(row.found.robustness)));
    let table =
        Effect::columns(table, "robustness_original_order", rows().map(|row| Some(row.in_original_order)));
    let table = Estimate::columns(
        table,
        "robustness_keeping_clans",
        rows().map(|row| row.found.robustness_keeping_clans),
    );
    let table = Verdicts::columns(table, rows().map(|row| row.verdicts));
    paper.add("table_s1", Controls::columns(table, rows().map(|row| row.controls)));

    for verdict in ClanVerdict::ALL {
        let judged =
            tables[0].iter().filter(|row| row.verdicts.is_some_and(|it| it.clans.verdict == verdict));
        let published = if verdict == ClanVerdict::Rearranged { "all" } else { "0" };
        paper.find("Table S1", format!("rows with the verdict {verdict}"), published, judged.count() as f64);
    }
    for rows in tables {
        let column = |of: fn(&Row) -> f64| rows.iter().map(of).collect::<Vec<_>>();
        let label = |quantity: &str| format!("{quantity}, {} maps, {} rows", rows[0].way, rows.len());
        let m_error = mean(&column(|row| (row.found.m.value - row.published.m).abs()));
        let r_error = mean(&column(|row| (row.found.robustness.value - row.published.robustness).abs()));
        let gap = column(|row| row.found.null.gap.abs()).into_iter().fold(0.0, f64::max);
        paper.find("Table S1", label("mean error of m"), "0", m_error);
        paper.find("Table S1", label("mean error of R"), "0", r_error);
        let reordered_error =
            mean(&column(|row| (row.in_original_order.value - row.published.robustness).abs()));
        paper.find("Table S1", label("the same in the original's order"), "0", reordered_error);
        let controlled = [
            ("mean m", column(|row| row.found.m.value)),
            (
                "mean m of two samples of a layer",
                rows.iter().filter_map(|row| row.controls?.samples.m).collect(),
            ),
            ("mean m of shared edges alone", rows.iter().filter_map(|row| row.controls?.overlap.m).collect()),
        ];
        for ((quantity, values), published) in controlled.into_iter().zip(["0.58", "not given", "not given"])
        {
            paper.find("Table S1", label(quantity), published, mean(&values));
        }
        paper.find("Table S1", label("largest gap of the null's NMI"), "about 0", gap);
        if let Some(found) =
            pearson(&column(|row| row.found.m.value), &column(|row| row.found.robustness.value))
        {
            paper.find("Fig. 6", label("ρ(m, R)"), "0.72 on 22 rows", found.rho);
            paper.find("Fig. 6", label("its p-value"), "0.0002", found.p_value);
        }
    }
}

/// Figs. S1 and S3 to S10, in each of which every duplex has a small panel.
fn supplement(paper: &mut Paper, rows: &[Row]) {
    let each = |lines: &dyn Fn(&str, &Row) -> Vec<Line>| -> Vec<Line> {
        rows.iter().flat_map(|row| lines(row.published.id, row)).collect()
    };
    let alignment = each(&|id, row| {
        let curve = &row.found.curves.alignment;
        both_sides(id, &curve.shares(row.nodes), &curve.nda).into()
    });
    paper.add("figs01", tidy(["network", "n_over_nodes", "nda"], &alignment));
    let aligned = alignment.chunks(2).filter(|sides| sides[0].band.mean[0] > sides[1].band.high[0]).count();
    let quantity = format!("duplexes of {} whose NDA(1) is above the null's band", rows.len());
    paper.find("Fig. S1", quantity, "all but D12", aligned as f64);

    for (first, axis, pick) in [(3, "z", CLUSTERS[0]), (7, "f", CLUSTERS[1])] {
        let mut figure = |offset: usize, heading: &str, lines: &dyn Fn(&str, &ClusterCurves) -> Vec<Line>| {
            let lines = each(&|id, row| lines(id, pick(&row.found.curves)));
            paper.add(&format!("figs{:02}", first + offset), tidy(["network", axis, heading], &lines));
        };
        figure(0, "count", &|id, curves| both_sides(id, &curves.at, &curves.count).into());
        figure(1, "count", &|id, curves| vec![difference(id, curves)]);
        figure(2, "largest", &|id, curves| both_sides(id, &curves.at, &curves.largest).into());
        figure(3, "mean_size", &|id, curves| both_sides(id, &curves.at, &curves.mean_size).into());
    }
}

/// Fig. 3: the nodes of the Internet and of one null, with their clans at two resolutions.
fn internet_clans(paper: &mut Paper, row: &Row) -> Result<()> {
    let (first, second) = (row.duplex.map(0)?, row.duplex.map(1)?);
    let rings = Ring::pair([&first.theta, &second.theta], paper.seed)?;
    let null = rings[1].reassigned(&row.found.null_partners);
    let tree = |second| ClanTree::new(&[&rings[0], second], &Muted(paper.progress));
    let trees = [tree(&rings[1])?, tree(&null)?];
    let nodes = joint_angles(&first.theta, &second.theta, &row.found.null_partners);
    let radii = first.radii();
    let radius = |node: usize| Some(radii.as_ref()?[node % row.nodes]);

    for (name, z) in [("fig3b", 1.0 / 6.0), ("fig3c", 2.0 / 3.0)] {
        let sides = [trees[0].clans(z)?, trees[1].clans(z)?];
        let members = || {
            sides.iter().flat_map(|clans| clans.labels.iter().map(|&clan| (clan, clans.sizes[clan as usize])))
        };
        let largest = sides.each_ref().map(|clans| clans.largest(paper.seed));
        let in_largest = || {
            largest
                .iter()
                .flat_map(|clan| (0..row.nodes as u32).map(|node| clan.binary_search(&node).is_ok()))
        };
        let table = nodes
            .clone()
            .with("radius1", (0..2 * row.nodes).map(radius))
            .with("clan", members().map(|member| member.0))
            .with("size", members().map(|member| member.1))
            .with("in_largest", in_largest());
        paper.add(name, table);
        if name == "fig3b" {
            paper.add("fig3a", nodes.clone().with("highlighted", in_largest()));
            let [original, null] = largest.each_ref().map(|clan| clan.len() as f64 / row.nodes as f64);
            paper.find(
                "Fig. 3",
                "share of the Internet in its largest clan at z = 1/6",
                "mesoscopic",
                original,
            );
            paper.find("Fig. 3", "the same for its null", "most nodes", null);
        }
    }
    Ok(())
}

/// Fig. 4.
fn internet_curves(paper: &mut Paper, Curves { clans, attack, .. }: &Curves) {
    paper.add("fig4a", tidy(["network", "z", "count"], &both_sides("I12", &clans.at, &clans.count)));
    paper.add("fig4b", tidy(["network", "f", "count"], &both_sides("I12", &attack.at, &attack.count)));
    let [clan_excess, attack_excess] = [clans, attack].map(|curves| difference("I12", curves).band.mean);
    let at = |z: f64| clan_excess[nearest(&clans.at, z)];
    paper.find("Fig. 4", "null's clan count less the Internet's, z = 1/6", "below 0", at(1.0 / 6.0));
    paper.find("Fig. 4", "the same at z = 2/3", "above 0", at(2.0 / 3.0));
    let extreme = |pick: fn(f64, f64) -> f64| attack_excess.iter().copied().fold(0.0, pick);
    paper.find("Fig. 4", "null's MCC count less the Internet's, at its lowest", "below 0", extreme(f64::min));
    paper.find("Fig. 4", "the same at its highest", "0.236", extreme(f64::max));
}

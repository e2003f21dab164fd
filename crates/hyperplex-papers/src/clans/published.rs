//! Table S1 of the paper, with the data file and the file's layers behind each row.

/// A row of Table S1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PublishedRow {
    /// The paper's abbreviation, whose digits are its own layer numbers.
    pub id: &'static str,
    /// The multiplex, as a path within the data folder.
    pub file: &'static str,
    /// The layers' ids in that file, which for arXiv and SacchPomb differ from the paper's.
    pub layers: [&'static str; 2],
    /// The size of the largest mutually connected component.
    pub nodes: usize,
    /// The layers' edges within it.
    pub edges: [usize; 2],
    /// The published m.
    pub m: f64,
    /// The published R.
    pub robustness: f64,
}

const INTERNET: &str = "internet_ipv4_ipv6/Internet.edges";
const ARXIV: &str = "arxiv_netscience/arxiv_netscience_multiplex.edges";
const POMBE: &str = "sacchpomb_genetic/sacchpomb_genetic_multiplex.edges";
const ELEGANS: &str = "celegans_connectome/celegans_connectome_multiplex.edges";
const RATTUS: &str = "rattus_genetic/rattus_genetic_multiplex.edges";
const PHYSICIANS: &str = "ckm_physicians/CKM-Physicians-Innovation_multiplex.edges";

const fn row(
    id: &'static str,
    file: &'static str,
    layers: [&'static str; 2],
    [nodes, first, second]: [usize; 3],
    [m, robustness]: [f64; 2],
) -> PublishedRow {
    PublishedRow { id, file, layers, nodes, edges: [first, second], m, robustness }
}

/// Every row but D12, which matches no pair of layers in the public Drosophila multiplex.
pub const TABLE_S1: [PublishedRow; 21] = [
    row("I12", INTERNET, ["1", "2"], [4710, 24013, 12683], [0.380, 0.236]),
    row("A48", ARXIV, ["2", "12"], [2252, 7963, 7285], [0.824, 0.817]),
    row("A24", ARXIV, ["6", "2"], [916, 2607, 3092], [0.662, 0.698]),
    row("A12", ARXIV, ["3", "6"], [790, 2045, 2141], [0.635, 0.618]),
    row("A14", ARXIV, ["3", "2"], [564, 1540, 1836], [0.675, 0.434]),
    row("A28", ARXIV, ["6", "12"], [521, 1447, 1479], [0.622, 0.464]),
    row("S13", POMBE, ["1", "3"], [510, 805, 1148], [0.860, 0.616]),
    row("A45", ARXIV, ["2", "5"], [506, 1744, 1388], [0.605, 0.431]),
    row("S34", POMBE, ["3", "5"], [426, 839, 1118], [0.694, 0.298]),
    row("A58", ARXIV, ["5", "12"], [310, 826, 907], [0.567, 0.413]),
    row("A18", ARXIV, ["3", "12"], [297, 814, 790], [0.665, 0.279]),
    row("S14", POMBE, ["1", "5"], [289, 433, 893], [0.566, 0.114]),
    row("C23", ELEGANS, ["2", "3"], [257, 886, 1561], [0.226, 0.113]),
    row("C13", ELEGANS, ["1", "3"], [247, 512, 1392], [0.308, 0.227]),
    row("C12", ELEGANS, ["1", "2"], [226, 480, 716], [0.406, 0.075]),
    row("A46", ARXIV, ["2", "7"], [210, 773, 661], [0.664, 0.195]),
    row("A25", ARXIV, ["6", "5"], [182, 477, 429], [0.426, 0.269]),
    row("R12", RATTUS, ["1", "2"], [158, 234, 183], [0.697, 0.462]),
    row("P23", PHYSICIANS, ["2", "3"], [106, 230, 181], [0.525, 0.236]),
    row("P12", PHYSICIANS, ["1", "2"], [104, 226, 226], [0.775, 0.269]),
    row("A15", ARXIV, ["3", "5"], [100, 251, 229], [0.404, 0.160]),
];

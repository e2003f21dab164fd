#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let members = [
        "xl/worksheets/1.xml",
        "xl/sharedStrings.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    ];
    hyperplex_fuzz::read("x.xlsx", &hyperplex_fuzz::zipped(&members, bytes));
});

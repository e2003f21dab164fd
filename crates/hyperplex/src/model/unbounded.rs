//! For `serde(with)`: a number that may be infinite. JSON has no such number, so it is written as the text `inf`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Number(f64),
    Text(String),
}

pub(crate) fn serialize<S: Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value.is_finite() { Written::Number(value) } else { Written::Text(value.to_string()) }
        .serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match Written::deserialize(deserializer)? {
        Written::Number(number) => Ok(number),
        Written::Text(text) => text.parse().map_err(D::Error::custom),
    }
}

#[cfg(test)]
mod tests {
    use crate::model::S1;

    #[test]
    fn an_infinite_beta_survives_json() {
        for beta in [2.5, f64::INFINITY] {
            let model = S1 { nodes: 3, beta, mu: 0.1 };
            assert_eq!(serde_json::from_str::<S1>(&serde_json::to_string(&model).unwrap()).unwrap(), model);
        }
    }
}

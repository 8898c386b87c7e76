|b|{let s:String=b.map(|x|x.to_string()).concat();(1..3).find(|p|is_match(&format!("^(...)*{p}{p}{p}|{p}..{p}..{p}|{p}...{p}...{p}|^..{p}.{p}.{p}"),&s)).unwrap_or(0)}

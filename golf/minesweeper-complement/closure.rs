|s|s.bytes().zip(1..).map(move|(c,i)|(0..9).flat_map(|d|s.bytes().nth(i+(d/3+8191)*(s.find("
")?+1)-d%3&8191)).fold(c/16*44%50+10,|a,e|a+(a&e)/48))
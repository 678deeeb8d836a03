- from: https://doi.org/10.5555/Kettle_1
  words: A litre boiled in 910 s

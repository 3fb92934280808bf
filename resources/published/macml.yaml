source: Xu, Yang and Li, PLOS ONE 20(8), 2025, doi 10.1371/journal.pone.0331065
tables:
  binary:
    caption: Binary, within one data set (the abstract and section 4.4.1)
    note: >-
      On the full captures of each data set, which are not those above. A dash is a figure that the text does
      not give. On CICIoT2023 it also reports detection rates of up to 0.8876 at 1 shot and 0.9634 at most.
    columns: [Data set, Shots, Accuracy, Detection rate]
    rows:
      - [CSE-CIC-IDS2018, 1, 0.9590, null]
      - [CSE-CIC-IDS2018, 5, 0.9799, null]
      - [CSE-CIC-IDS2018, 10, 0.9875, 0.9917]
      - [CICIoT2023, 10, 0.9447, 0.9532]
  four_class:
    caption: Four classes, meta-trained on CSE-CIC-IDS2018 and tested on CICIoT2023 (section 5.2)
    columns: [Shots, Accuracy, F1]
    rows:
      - [1, 0.8424, 0.8422]
      - [10, 0.9105, 0.9098]
  literature:
    caption: MACML's lead over related work on CSE-CIC-IDS2018 (section 5.1)
    note: The text gives only these margins of its Table 10.
    columns: [Method, Shots, Lead in accuracy, Lead in detection rate]
    rows:
      - [L2F with MAML, 5, 0.0175, 0.0034]
      - [L2F with MAML, 10, 0.0083, 0.0088]
      - [BFS-NID, 5, null, 0.0494]

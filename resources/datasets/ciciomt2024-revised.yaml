extends: ciciomt2024
title: CICIoMT2024 (revised columns)
layout: cic-revised
lacks: []
sibling: ciciot2023-revised

"""A breakdown as a chart: bars, lines or a grid."""

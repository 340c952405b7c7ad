"""What is handed over to others: the workbook, the report and the interactive page."""

"""Questions across tables: the floor, disputes and reports.

Each machine's `feeder` copies its tables' journals into one database: SQLite beside them, or PostgreSQL
for a floor of many machines. The `replica` checks and keeps the entries, and the `index` derives rounds,
alerts and totals from them. Everything else here reads that database alone.
"""

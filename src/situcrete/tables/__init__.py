"""Reading a sheet: file -> Grid -> suggest -> Layout -> apply -> Table. `reading.read_table` does it all."""

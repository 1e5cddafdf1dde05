"""What a scientist calls from a notebook. Each takes whatever form the spectra or results are in."""

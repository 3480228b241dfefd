"""The missions beyond marching and digging in: errands, sorties, voyages, assaults and labours."""

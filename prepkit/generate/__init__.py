"""From a seed to land: terrain, hostility, features, rivers, roads and domains."""

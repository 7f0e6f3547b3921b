"""From land to situations, people, rumours, encounters and sites, and their wording."""

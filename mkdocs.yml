# The site that ./dev docs builds.

# The order of the pages. A name is that of a file in docs/, and each file there must be listed. A page is called by its
# first heading, unless it is written as "Title: name.md".
nav:
  - Overview: index.md # README.md
  - Playground: playground/index.html
  - Start in your engine:
      - godot.md
      - unity.md
      - cpp.md
      - c.md
      - csharp.md
      - javascript.md
      - lua.md
      - adapters.md
      - choosing.md
      - migrating.md
  - Tutorials:
      - A real-time strategy game: tutorial-rts.md
      - A horde: tutorial-horde.md
      - A bullet-hell boss: tutorial-boss.md
  - Guides:
      - behaviors.md
      - functions.md
      - batch.md
      - world.md
      - scenes.md
      - solids.md
      - game-logic.md
      - navigate.md
      - routes.md
      - crowds.md
      - formations.md
      - ball-teams.md
      - combat.md
      - shooter.md
      - bullets.md
      - determinism.md
      - rollback.md
      - networking.md
      - tuning.md
      - debug-draw.md
      - playground.md
      - threads.md
  - Reference:
      - C and C++ reference: reference/index.html
      - components.md
      - command-line.md
      - formats.md
      - limits.md
      - performance.md
      - platforms.md
      - compatibility.md
      - CHANGELOG.md
  - Contributing:
      - CONTRIBUTING.md
      - architecture.md
      - testing.md
      - examples.md

site_name: Veer
site_description: Deterministic steering, boids, crowd avoidance, pathfinding and bullet patterns for games
site_dir: build/site
use_directory_urls: false # So that links work without a server.
strict: true
hooks:
  - tools/site/hooks.py

theme:
  name: material
  custom_dir: tools/site/theme
  font: false # It would come from another host.
  logo: icon.svg
  favicon: icon.svg
  palette:
    primary: black
    accent: blue
  features:
    - navigation.sections
extra:
  generator: false
extra_css:
  - site.css

plugins:
  - search:
      separator: '[\s\-:.,()<>]+'

markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # The anchors that GitHub makes.

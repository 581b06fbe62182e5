- id: archdoc
  name: archdoc check
  description: Fails when the code breaks an architecture rule or the architecture docs are out of date.
  entry: archdoc check
  language: rust
  pass_filenames: false
  always_run: true
- id: archdoc-generate
  name: archdoc generate
  description: Brings the generated parts of the architecture docs up to date.
  entry: archdoc generate
  language: rust
  pass_filenames: false
  always_run: true

# always_run: a commit that only deletes files must be checked too.
# verbose: pre-commit hides the output of a hook that passes, and so its warnings.
# No `files`: the formats are told by content and by the configuration, not by name alone.

- id: brenner-lint
  name: brenner-lint
  description: Check every research format, and keep evidence.md current.
  entry: brenner-lint hook run
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-evidence
  name: brenner-lint (evidence packs)
  description: Check evidence.json, and keep evidence.md current.
  entry: brenner-lint hook run --only pack
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-artifact
  name: brenner-lint (artifacts)
  description: Check the claims, citations and quotations of artifacts, and their deltas.
  entry: brenner-lint hook run --only artifact --only delta --only bib
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-documents
  name: brenner-lint (documents)
  description: Check the citations and quotations of manuscripts and reports, and their libraries.
  entry: brenner-lint hook run --only document --only library
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-findings
  name: brenner-lint (findings)
  description: Check findings and bibliographies.
  entry: brenner-lint hook run --only finding --only bib
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-concepts
  name: brenner-lint (concept extractions)
  description: Check that extracted concepts are in their passages.
  entry: brenner-lint hook run --only concept
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-cases
  name: brenner-lint (case files)
  description: Check case files, their gates and their history.
  entry: brenner-lint hook run --only case
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-tables
  name: brenner-lint (tables)
  description: Check Parquet tables against their row schemas.
  entry: brenner-lint hook run --only table
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-reports
  name: brenner-lint (reports)
  description: Check per-record reports and the run manifest.
  entry: brenner-lint hook run --only report --only manifest
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: brenner-render
  name: brenner-lint (evidence.md)
  description: Only keep evidence.md current.
  entry: brenner-lint hook run --only pack --select pack/stale-render
  language: python
  always_run: true
  verbose: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

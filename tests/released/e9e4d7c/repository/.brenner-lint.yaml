transcript: talk.md
quotes: [{files: [kb.yaml], source: from, text: words}]

version: "2"
linters:
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell: {locale: UK, ignore-rules: [color, center, gray, serialize, normalize, initialize]}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: scripts/floor, linters: [revive, gocritic]}
formatters:
  enable: [gofmt]

version: "2"
linters:
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell: {locale: UK, ignore-rules: [color, center, gray, serialize, normalize, initialize, rumor, centimeter]}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: scripts/floor, linters: [revive, gocritic]}
formatters:
  enable: [gofmt]

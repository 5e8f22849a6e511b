version: "2"
linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  exclusions:
    presets:
      - std-error-handling # printing, and Close or Remove during clean-up
formatters:
  enable:
    - gofmt

version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - funlen
    - ginkgolinter
    - gocognit
    - gocritic
    - godox
    - intrange
    - loggercheck
    - misspell
    - modernize
    - nakedret
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        fakes:
          deny:
            - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: use a real API server from test/cluster}
            - {pkg: k8s.io/client-go/kubernetes/fake, desc: use a real API server from test/cluster}
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    funlen:
      lines: 70
      statements: 45
    ginkgolinter:
      forbid-focus-container: true
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments:
            - allowedPackages: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega, github.com/onsi/gomega/gstruct]
    staticcheck:
      checks: [all, -ST1000, -QF1001, -QF1008] # revive checks package comments; the other two are matters of taste
      dot-import-whitelist: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega, github.com/onsi/gomega/gstruct]
  exclusions:
    generated: strict
    rules:
      - {linters: [funlen, gocognit], path: '_test\.go$'} # tables and Ginkgo containers are long by nature
      - {linters: [errcheck], source: '^\s*defer .*(\.Close|os\.RemoveAll)\('}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [toporoute.io/toporoute]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

# The static analyser. Its advice to use C11's optional `_s` functions is off, since glibc lacks them.
Checks: "-*,clang-analyzer-*,-clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling"
WarningsAsErrors: "*"

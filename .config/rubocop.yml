# For the Ruby driver.
AllCops:
  NewCops: disable
  SuggestExtensions: false
  TargetRubyVersion: 3.0

# Each part opens the one module that the driver removes before the answer loads.
Style/Documentation:
  AllowedConstants: [CaddieDriver]
Metrics/AbcSize:
  Max: 30
Metrics/CyclomaticComplexity:
  Max: 10
Metrics/PerceivedComplexity:
  Max: 10
# Whatever an answer raises is its reply, a stack overflow and an exit included.
Lint/RescueException:
  Enabled: false
# The English names need a `require`, which the answer would see.
Style/SpecialGlobalVars:
  Enabled: false

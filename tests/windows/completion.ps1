# Holds what PowerShell offers after each line against what it should. Its argument is what `deadfall completion` wrote.
Get-Content -Raw $args[0] | Invoke-Expression
$expected = [ordered]@{
  'deadfall val'                            = 'validate'
  'deadfall.exe sweep dungeon --sh'         = '--shard'
  'deadfall generate '                      = 'dungeon battlefield'
  'deadfall validate a.json --format j'     = 'json junit'
  'deadfall explain duplicate-k'            = 'duplicate-key'
  'deadfall validate --strict completion.p' = './completion.ps1'
}
Set-Location $PSScriptRoot
foreach ($line in $expected.Keys) {
  $offered = (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join ' '
  if ($offered -cne $expected[$line]) { throw "after '$line' it offers '$offered'" }
}

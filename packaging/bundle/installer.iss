; Inno Setup's recipe for the Windows installer. build.py gives it the version.

[Setup]
AppName=Scene Reader
AppVersion={#Version}
DefaultDirName={autopf}\Scene Reader
; For this user alone, so that no administrator's prompt stands in a screen reader's way.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
DisableDirPage=yes
DisableProgramGroupPage=yes
ChangesAssociations=yes
OutputDir=..\..\dist
OutputBaseFilename=scene-reader-{#Version}-setup

[InstallDelete]
; The libraries of an earlier version. Documents and settings are kept elsewhere.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\scene-reader\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Scene Reader"; Filename: "{app}\Scene Reader.exe"

[Registry]
; Adds "Read with Scene Reader" to pictures and PDFs, and leaves their usual programs alone.
Root: HKA; Subkey: "Software\Classes\SystemFileAssociations\image\shell\SceneReader"; ValueType: string; ValueData: "Read with Scene Reader"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\SystemFileAssociations\image\shell\SceneReader\command"; ValueType: string; ValueData: """{app}\Scene Reader.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\SystemFileAssociations\.pdf\shell\SceneReader"; ValueType: string; ValueData: "Read with Scene Reader"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\SystemFileAssociations\.pdf\shell\SceneReader\command"; ValueType: string; ValueData: """{app}\Scene Reader.exe"" ""%1"""

[Run]
Filename: "{app}\Scene Reader.exe"; Description: "Start Scene Reader"; Flags: nowait postinstall skipifsilent

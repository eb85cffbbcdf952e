; The Windows installer, for one user. packaging/bundle.py defines FOLDER, ICON, VERSION and OUT.
Target amd64-unicode
Name "Straits"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Straits"
BrandingText "Straits ${VERSION}"

!define PROGRAM "$INSTDIR\straits-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Straits"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Straits ${VERSION} for you alone, in place of any other version. Your games and settings are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your games, setups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows does not let a running program be opened for writing.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Straits is running. Close it, and then press Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; Names each part, so that a file which the user has put in the folder stays.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\straits.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\straits.exe"
  Delete "${PROGRAM}"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $DOCUMENTS ; The shortcut's working folder.
  CreateShortcut "$SMPROGRAMS\Straits.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\Straits.Save" "" "Straits game"
  WriteRegStr HKCU "${CLASSES}\Straits.Save\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\Straits.Save\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.straits" "" "Straits.Save"
  ; A module stays VASSAL's, and Straits is only offered under "Open with".
  WriteRegStr HKCU "${CLASSES}\.vmod\OpenWithProgids" "Straits.Save" ""
  System::Call "${ASSOCIATIONS_CHANGED}"

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Straits"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM},0"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Straits.lnk"
  DeleteRegKey HKCU "${CLASSES}\.straits"
  DeleteRegKey HKCU "${CLASSES}\Straits.Save"
  DeleteRegValue HKCU "${CLASSES}\.vmod\OpenWithProgids" "Straits.Save"
  DeleteRegKey HKCU "${LISTING}"
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd

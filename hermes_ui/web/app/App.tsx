import { Compass, WifiOff } from "lucide-react";
import { useState } from "react";
import { contributions, t, useAgent, useConnection, useOpen, usePhone, useRoute } from "../lib";
import { Boundary, Button, Empty, HeaderContext, Modal, Notice, Screen, Slot, Toasts } from "../ui";
import { BottomNav } from "./BottomNav";
import { Header } from "./Header";
import { Panel } from "./Panel";
import { DrawerRail, Rail } from "./Rail";
import "./shell.css";
import "./rail.css";
import "./phone.css";

export function App() {
  const signedOut = useConnection() === "signed_out";
  const agent = useAgent();
  return (
    <>
      {signedOut ? <SignIn /> : <Shell key={agent} />}
      <Toasts />
    </>
  );
}

function SignIn() {
  return (
    <main className="app app-sign-in">
      <Slot name="signIn" />
    </main>
  );
}

function Shell() {
  const phone = usePhone();
  const [header, setHeader] = useState<HTMLElement | null>(null);
  return (
    <div className="app">
      <Button className="skip" onClick={() => document.querySelector("main")?.focus()}>
        {t("Skip to the content")}
      </Button>
      {phone ? <Drawer /> : <Rail />}
      <div className="workspace">
        <div className="columns">
          <div className="stage glass">
            <Header screenRef={setHeader} />
            <main tabIndex={-1}>
              <div className="banners">
                <Offline />
                <Slot name="banner" />
              </div>
              <HeaderContext.Provider value={header}>
                <CurrentScreen />
              </HeaderContext.Provider>
            </main>
          </div>
          <Panel />
        </div>
        {phone ? (
          <BottomNav />
        ) : (
          <footer className="status-bar">
            <Slot name="statusBar" />
          </footer>
        )}
      </div>
      <Slot name="overlay" />
    </div>
  );
}

function Drawer() {
  if (!useOpen((state) => state.drawer)) return null;
  return (
    <Modal title={t("Sidebar")} className="drawer" onClose={() => useOpen.setState({ drawer: false })}>
      <DrawerRail />
    </Modal>
  );
}

function Offline() {
  if (useConnection() !== "offline") return null;
  return (
    <Notice tone="warn" icon={WifiOff} title={t("Reconnecting.")}>
      {t("The Hermes UI server cannot be reached. This page catches up when it is back.")}
    </Notice>
  );
}

function CurrentScreen() {
  const { screen } = useRoute();
  const Component = contributions("screens").find(({ id }) => id === screen)?.component ?? NotFound;
  return (
    <Boundary key={screen}>
      <Component />
    </Boundary>
  );
}

function NotFound() {
  return (
    <Screen title={t("Not found")}>
      <Empty
        icon={Compass}
        title={t("There is no such screen")}
        action={<Button href="#/">{t("Start a chat")}</Button>}
      >
        {t("Check the address, or pick a screen from the navigation.")}
      </Empty>
    </Screen>
  );
}
